package dev.poolcheck.stress.runner;

import dev.poolcheck.Subject;
import dev.poolcheck.Trait;
import dev.poolcheck.contract.history.History;
import dev.poolcheck.contract.history.ThreadSnapshot;
import dev.poolcheck.contract.load.SubjectSpec;
import dev.poolcheck.contract.rules.HistoryVerifier;
import dev.poolcheck.contract.run.ScenarioInterpreter;
import dev.poolcheck.contract.run.UnsupportedSettingsException;
import dev.poolcheck.contract.scenario.Scenario;
import dev.poolcheck.contract.search.KeepAliveProbe;
import dev.poolcheck.stress.environment.StressTrialRunner;
import dev.poolcheck.stress.environment.StressTrialRunner.StressTrialResult;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;

/** A subject and the {@link StressTrialRunner} that runs all its trials. */
final class LoadedSubject {
  /**
   * Serializes the trials of subjects with {@link Trait#SHARES_THREADS}, in which one trial's tasks
   * could block another's.
   */
  private static final Object SHARED_THREADS_LOCK = new Object();

  private final StressTrialRunner trialRunner;
  private final Subject subject;
  private final Set<Thread> threadsToInterrupt = new HashSet<>();
  private final ClassLoader contextLoader = Thread.currentThread().getContextClassLoader();

  private LoadedSubject(StressTrialRunner trialRunner, Subject subject) {
    this.trialRunner = trialRunner;
    this.subject = subject;
  }

  /** Loads the subject in a trial, so that threads started by its initializers join the group. */
  static LoadedSubject load(SubjectSpec spec) {
    StressTrialRunner trialRunner = new StressTrialRunner();
    return trialRunner
        .runTrial(environment -> new LoadedSubject(trialRunner, spec.loadSubject()))
        .result();
  }

  /** Runs a trial whose history the caller verifies. */
  StressTrialResult<History> runTrial(Scenario scenario, KeepAliveScaling scaling) {
    if (scaling.allowsShortKeepAlive()) {
      try {
        return runAndCleanUp(
            scenario.withKeepAlive(StressTrialRunner.KEEP_ALIVE),
            StressTrialRunner.KEEP_ALIVE,
            HistoryVerifier::hasViolationAtLastSnapshot);
      } catch (UnsupportedSettingsException e) {
        // The subject may have a minimum keep-alive. If it rejected another setting, the call below
        // throws again.
      }
    }
    return runAndCleanUp(
        scenario, scaling.getTimeUnit(scenario), HistoryVerifier::hasViolationAtLastSnapshot);
  }

  /** Runs a trial that is not verified. The subject gets the scenario's settings unchanged. */
  History runProbe(Scenario scenario) {
    Duration keepAlive = scenario.settings().keepAlive();
    boolean isShort =
        scenario.rounds().isEmpty() || keepAlive.compareTo(KeepAliveProbe.KEEP_ALIVE) <= 0;
    return runAndCleanUp(
            scenario, isShort ? keepAlive : StressTrialRunner.KEEP_ALIVE, history -> false)
        .result();
  }

  int getLeakedThreadCount() {
    return trialRunner.getLeakedThreads().size();
  }

  private StressTrialResult<History> runAndCleanUp(
      Scenario scenario, Duration timeUnit, Predicate<History> hasViolation) {
    boolean sharesThreads = subject.traits().contains(Trait.SHARES_THREADS);
    synchronized (sharesThreads ? SHARED_THREADS_LOCK : this) {
      StressTrialResult<History> trial = runScenario(scenario, timeUnit, hasViolation);
      interruptLeakedThreads(trial.result(), sharesThreads);
      return trial;
    }
  }

  /** Excludes threads that later trials may need: a library's helpers and a delegate's workers. */
  private void interruptLeakedThreads(History history, boolean sharesThreads) {
    ThreadSnapshot lastSnapshot = history.getSnapshots().get(history.getSnapshots().size() - 1);
    lastSnapshot.threads().forEach(state -> threadsToInterrupt.add(state.thread()));
    history.getPoolThreads(lastSnapshot).forEach(threadsToInterrupt::remove);
    if (!sharesThreads) {
      threadsToInterrupt.addAll(history.getKnownWorkers(lastSnapshot));
    }
    // An interrupted client may block again in its next call, so it stays in the set.
    threadsToInterrupt.removeIf(thread -> !thread.isAlive());
    threadsToInterrupt.forEach(Thread::interrupt);
  }

  private StressTrialResult<History> runScenario(
      Scenario scenario, Duration timeUnit, Predicate<History> hasViolation) {
    return trialRunner.runTrial(
        environment -> {
          Thread.currentThread().setContextClassLoader(contextLoader);
          return ScenarioInterpreter.runWithTimeUnit(
              subject,
              scenario,
              timeUnit,
              environment,
              history -> environment.recordSuspectedViolation(hasViolation.test(history)));
        });
  }
}
