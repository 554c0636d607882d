package dev.poolcheck.contract.rules;

import java.util.List;
import java.util.Optional;

/** Every rule. A cause precedes its effects, so a trial's first violation is the primary one. */
public final class RuleRegistry {
  private static final List<Rule> ALL =
      List.of(
          new TaskRunsOnce(),
          new NoInternalCrash(),
          new NoBusyWait(),
          new CallerKeepsInterrupt(),
          new SurvivesThreadFailure(),
          new NoDeadlock(),
          new RejectsAfterShutdown(),
          new FailureIsContained(),
          new ShutdownNowStops(),
          new AcceptedTaskRuns(),
          new FutureCompletes(),
          new TaskSeesSubmitter(),
          new InterruptStaysWithTask(),
          new NeverAboveMax(),
          new NeverBelowCore(),
          new GrowsWhenNeeded(),
          new NoFalseRejection(),
          new IdleWorkersRetire(),
          new TerminatedMeansDone(),
          new LifecycleLinearizable(),
          new ShutdownTerminates(),
          new NoThreadLeak(),
          new AwaitIsTruthful(),
          new CountsAreTrue());

  private RuleRegistry() {}

  public static List<Rule> getAllRules() {
    return ALL;
  }

  /** Finds a rule by {@code name}, ignoring case. */
  public static Optional<Rule> findByName(String name) {
    return ALL.stream().filter(rule -> rule.getName().equalsIgnoreCase(name.strip())).findAny();
  }
}
