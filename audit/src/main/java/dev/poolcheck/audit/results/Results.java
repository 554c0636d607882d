package dev.poolcheck.audit.results;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The results of one run: the content of {@code results.json}.
 *
 * @param baseline the status of each entry, if the run had a baseline
 * @param gaps in merged results, a sentence for each missing, excluded or unusable shard
 */
public record Results(
    int format,
    RunMetadata run,
    List<CheckResult> checks,
    List<Finding> findings,
    List<FlawResult> flaws,
    @Nullable List<BaselineMatch> baseline,
    @Nullable List<String> gaps) {
  /** Incremented only for a change that an older reader would misread, not for a new field. */
  public static final int FORMAT = 1;

  public Results {
    checks = List.copyOf(checks);
    findings = List.copyOf(findings);
    flaws = List.copyOf(flaws);
    baseline = baseline == null ? null : List.copyOf(baseline);
    gaps = gaps == null || gaps.isEmpty() ? null : List.copyOf(gaps);
  }

  public static Results of(
      RunMetadata run, List<CheckResult> checks, List<Finding> findings, List<FlawResult> flaws) {
    return new Results(FORMAT, run, checks, findings, flaws, null, null);
  }

  public Results withGaps(List<String> newGaps) {
    return new Results(format, run, checks, findings, flaws, baseline, newGaps);
  }

  Results withBaseline(@Nullable List<BaselineMatch> matches) {
    return new Results(format, run, checks, findings, flaws, matches, gaps);
  }

  /** Returns the baseline entry that matches {@code finding}, even if it has expired. */
  public Optional<BaselineMatch> findBaselineMatch(Finding finding) {
    return Stream.ofNullable(baseline)
        .flatMap(List::stream)
        .filter(match -> match.entry().matches(finding))
        .min(Comparator.comparing(match -> match.status() != BaselineMatch.Status.WAIVED));
  }

  public boolean isWaived(Finding finding) {
    return findBaselineMatch(finding)
        .filter(match -> match.status() == BaselineMatch.Status.WAIVED)
        .isPresent();
  }
}
