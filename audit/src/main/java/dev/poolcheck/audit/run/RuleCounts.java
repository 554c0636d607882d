package dev.poolcheck.audit.run;

import dev.poolcheck.audit.results.Verdict;

/** The number of trials of one rule: in total, that reached it, and that violated it. */
public record RuleCounts(long trialCount, long reachedCount, long violationCount) {
  public static final RuleCounts NONE = new RuleCounts(0, 0, 0);

  public RuleCounts plus(RuleCounts additional) {
    return new RuleCounts(
        trialCount + additional.trialCount,
        reachedCount + additional.reachedCount,
        violationCount + additional.violationCount);
  }

  Verdict getVerdict() {
    if (violationCount > 0) {
      return Verdict.VIOLATED;
    }
    return reachedCount > 0 ? Verdict.HELD : Verdict.INCONCLUSIVE;
  }
}
