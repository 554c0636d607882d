package dev.poolcheck.audit.results;

import java.util.List;
import java.util.stream.Stream;

/** Decides which findings are waived: those in a baseline and, if allowed, inherited JDK bugs. */
public record Waivers(Baseline baseline, boolean allowsInherited) {
  private static final String INHERITED_REASON = "inherited findings are allowed";

  /** Returns true if no finding can be waived, so that any violation fails the run. */
  public boolean isEmpty() {
    return baseline.known().isEmpty() && !allowsInherited;
  }

  public boolean waives(Finding finding) {
    return baseline.waives(finding) || isAllowedAsInherited(finding);
  }

  /** Returns {@code results} with the status of each waiver, in place of any earlier ones. */
  public Results applyTo(Results results) {
    Stream<BaselineMatch> inherited =
        results.findings().stream()
            .filter(finding -> isAllowedAsInherited(finding) && !baseline.waives(finding))
            .map(
                finding ->
                    new BaselineMatch(
                        new Baseline.Entry(
                            finding.subject(),
                            finding.diagnosis().signature(),
                            INHERITED_REASON,
                            null),
                        BaselineMatch.Status.WAIVED));
    List<BaselineMatch> matches =
        Stream.concat(
                inherited,
                Stream.ofNullable(baseline.applyTo(results).baseline()).flatMap(List::stream))
            .toList();
    return results.withBaseline(matches.isEmpty() ? null : matches);
  }

  private boolean isAllowedAsInherited(Finding finding) {
    return allowsInherited && finding.diagnosis().inheritedFlaw() != null;
  }
}
