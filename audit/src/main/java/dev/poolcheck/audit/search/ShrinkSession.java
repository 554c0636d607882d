package dev.poolcheck.audit.search;

import dev.poolcheck.audit.explore.ExplorationStatistics;
import dev.poolcheck.audit.explore.ExplorerClient;
import dev.poolcheck.audit.explore.SearchQuery;
import dev.poolcheck.audit.explore.Symptom;
import dev.poolcheck.audit.explore.TraceResult;
import dev.poolcheck.contract.scenario.Scenario;
import dev.poolcheck.contract.search.ScenarioShrinker;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;

/** Shrinks one failing scenario under the explorer. The symptom stays; the rule may change. */
public final class ShrinkSession {
  private static final int MIN_TRIALS_PER_CANDIDATE = 40;
  private static final int MAX_TRIALS_PER_CANDIDATE = 400;
  private static final int MAX_RECURRENCE_TRIAL_COUNT = 5000;

  /**
   * Another symptom, which a candidate showed.
   *
   * @param explorer its first {@code executionCount} schedules of {@code scenario} show it again
   */
  record OtherViolation(
      Symptom symptom, Scenario scenario, ExplorerClient explorer, long executionCount) {}

  private final List<OtherViolation> otherViolations = new ArrayList<>();
  private final ExplorerClient explorer;
  private final Set<String> rules;
  private final BiConsumer<Scenario, ExplorationStatistics> batchListener;
  private FailingScenario smallest;
  private long trialsPerFailure;
  private long work;

  /** {@code batchListener} gets each batch of executions, as any may have escaped or hung. */
  public ShrinkSession(
      ExplorerClient explorer,
      Set<String> rules,
      FailingScenario failure,
      BiConsumer<Scenario, ExplorationStatistics> batchListener) {
    this.explorer = explorer;
    this.rules = rules;
    this.batchListener = batchListener;
    smallest = failure;
    trialsPerFailure =
        failure.statistics().getTrialCount()
            / failure.statistics().getPrimaryCount(failure.symptom());
  }

  /** Shrinks until done or past the deadline. {@code effort} scales each candidate's executions. */
  public void shrink(int effort) throws InterruptedException {
    ScenarioShrinker.shrinkScenario(
        smallest.scenario(), candidate -> tryCandidate(candidate, effort));
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
  }

  /** Returns empty if no violating schedule violates again when it is traced. */
  public Optional<TraceResult> traceSmallestFailure() throws InterruptedException {
    ExplorationStatistics statistics = smallest.statistics();
    long workBefore = statistics.getWork();
    Optional<TraceResult> traced =
        explorer.findShortestTrace(
            statistics, createQuestion(smallest.scenario()), smallest.symptom());
    addWork(statistics.getWork() - workBefore);
    batchListener.accept(smallest.scenario(), statistics);
    return traced;
  }

  List<OtherViolation> getOtherViolations() {
    return List.copyOf(otherViolations);
  }

  FailingScenario getSmallestFailure() {
    return smallest;
  }

  /** Returns the scheduler steps spent so far. */
  long getWork() {
    return work;
  }

  void addWork(long stepCount) {
    work += stepCount;
  }

  /** Returns true if more executions bring the smallest scenario to {@code violationCount}. */
  boolean hasRecurringViolation(int violationCount) throws InterruptedException {
    ExplorationStatistics statistics = smallest.statistics();
    long workBefore = statistics.getWork();
    explorer.runMoreTrials(
        statistics,
        createQuestion(smallest.scenario()),
        statistics.getTrialCount() + MAX_RECURRENCE_TRIAL_COUNT,
        violationCount);
    addWork(statistics.getWork() - workBefore);
    return statistics.getPrimaryCount(smallest.symptom()) >= violationCount;
  }

  private SearchQuery createQuestion(Scenario scenario) {
    return new SearchQuery(scenario.toText(), rules, smallest.symptom().name());
  }

  /** Makes {@code candidate} the smallest failure if it still shows the symptom. */
  private boolean tryCandidate(Scenario candidate, int effort) {
    var statistics = new ExplorationStatistics();
    long trialCount =
        effort
            * Math.max(
                MIN_TRIALS_PER_CANDIDATE, Math.min(MAX_TRIALS_PER_CANDIDATE, 4 * trialsPerFailure));
    ExplorerClient reseeded = explorer.withSeedSalt(effort);
    try {
      reseeded.runMoreTrials(statistics, createQuestion(candidate), MIN_TRIALS_PER_CANDIDATE, 1);
      // Most candidates have no race left, and their first executions show that.
      if (statistics.hasScheduleDependentOutcome()
          || (effort > 1 && statistics.getCounts(smallest.symptom().rule()).reachedCount() > 0)) {
        reseeded.runMoreTrials(statistics, createQuestion(candidate), trialCount, 1);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    addWork(statistics.getWork());
    batchListener.accept(candidate, statistics);
    for (Symptom other : statistics.getUnqueriedSymptoms()) {
      otherViolations.add(
          new OtherViolation(other, candidate, reseeded, statistics.getTrialCount()));
    }
    if (statistics.getFailedTrialCount() == 0) {
      return false;
    }
    smallest =
        new FailingScenario(
            statistics.getPrimarySymptoms().get(0), candidate, statistics, smallest.source());
    trialsPerFailure = Math.max(statistics.getTrialCount(), trialsPerFailure / 2);
    return true;
  }
}
