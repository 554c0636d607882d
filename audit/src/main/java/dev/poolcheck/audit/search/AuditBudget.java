package dev.poolcheck.audit.search;

import dev.poolcheck.audit.results.Engine;
import dev.poolcheck.audit.run.Deadline;
import dev.poolcheck.audit.run.RunOptions;
import java.time.Duration;

/**
 * The deadlines of one audit. The budget limits only the search beyond the required suite.
 *
 * @param end when the budget is spent
 */
record AuditBudget(RunOptions options, Deadline end) {
  /** jcstress spends about half of this on starting JVMs. */
  static final Duration MIN_STRESS_TIME = Duration.ofSeconds(4);

  /** How long after the search a run that has failed anyway goes on shrinking its findings. */
  static final Duration SHRINK_OVERTIME = Duration.ofSeconds(5);

  /** How long after the budget the work that a pass depends on may go on. */
  static final Duration HARD_LIMIT = Duration.ofMinutes(10);

  private static final Duration STRESS_TIME_PER_FINDING = Duration.ofSeconds(1);

  Deadline getHardDeadline() {
    return end.plus(HARD_LIMIT);
  }

  /** Returns when the explorer must stop searching, to leave jcstress its part of the budget. */
  Deadline getSearchDeadline(int findingCount, boolean hasUncontrolledExecution) {
    if (!options.uses(Engine.JCSTRESS)) {
      return end;
    }
    Duration half = options.budget().dividedBy(2);
    Duration stressTime =
        MIN_STRESS_TIME
            .plus(options.budget().dividedBy(12))
            .plus(STRESS_TIME_PER_FINDING.multipliedBy(findingCount));
    return end.minus(
        hasUncontrolledExecution || stressTime.compareTo(half) > 0 ? half : stressTime);
  }
}
