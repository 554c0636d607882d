package dev.poolcheck.cli.catalog;

import dev.poolcheck.audit.results.CheckResult;
import dev.poolcheck.audit.results.CheckTotals;
import dev.poolcheck.audit.results.Engine;
import dev.poolcheck.audit.results.FlawResult;
import dev.poolcheck.audit.results.VariantRole;
import dev.poolcheck.audit.results.Verdict;
import dev.poolcheck.flaws.Flaw;
import java.util.List;
import java.util.stream.Stream;

/** Combines all engines' checks of a flaw into its verdicts. */
public final class FlawVerdictAggregator {
  private FlawVerdictAggregator() {}

  /**
   * Any engine can report a violation. But stress tests miss rare races, so only the flaw's
   * searching engine can report it as not found; without that engine, the flaw is skipped.
   */
  public static FlawResult aggregateVerdicts(Flaw flaw, List<CheckResult> checks) {
    List<CheckResult> flawChecks =
        checks.stream().filter(check -> flaw.id().equals(check.flaw())).toList();
    Engine searchingEngine = getSearchingEngine(flaw);
    List<CheckResult> searchChecks =
        flawChecks.stream().filter(check -> check.engine() == searchingEngine).toList();
    boolean isFound = getVerdict(flawChecks, VariantRole.FLAWED) == Verdict.VIOLATED;
    Verdict base = getVerdict(flawChecks, VariantRole.BASE);
    Verdict repaired =
        Verdict.combine(
            Verdict.Policy.ALL_REQUIRED,
            Stream.of(
                    getVerdict(flawChecks, VariantRole.REPAIRED),
                    getVerdict(searchChecks, VariantRole.REPAIRED))
                .filter(verdict -> verdict != Verdict.SKIPPED));
    return new FlawResult(
        flaw.id(),
        isFound ? Verdict.VIOLATED : getVerdict(searchChecks, VariantRole.FLAWED),
        repaired,
        base == Verdict.SKIPPED ? null : base);
  }

  static Engine getSearchingEngine(Flaw flaw) {
    return flaw.part().isPresent() ? Engine.LINCHECK : Engine.EXPLORER;
  }

  private static Verdict getVerdict(List<CheckResult> checks, VariantRole role) {
    return CheckTotals.of(checks.stream().filter(check -> check.role() == role).toList()).verdict();
  }
}
