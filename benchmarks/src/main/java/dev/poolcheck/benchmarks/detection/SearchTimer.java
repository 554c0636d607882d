package dev.poolcheck.benchmarks.detection;

import dev.poolcheck.Subject;
import dev.poolcheck.contract.history.History;
import dev.poolcheck.contract.rules.HistoryVerifier;
import dev.poolcheck.contract.run.ScenarioInterpreter;
import dev.poolcheck.contract.scenario.Scenario;
import dev.poolcheck.contract.stage.Stage;
import java.time.Duration;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Runs, counts and times the trials of one search, until the last one is verified. */
public final class SearchTimer {
  /** Starts after the first trial, in which Lincheck spends seconds on instrumentation. */
  private static final Duration SEARCH_TIMEOUT = Duration.ofSeconds(10);

  private final Subject subject;
  private final Scenario scenario;
  private final Predicate<History> stopCondition;
  private final long maxScheduleCount;
  private @Nullable History history;
  private boolean isFound;
  private long scheduleCount;
  private long startNanos;
  private long endNanos;
  private long deadlineNanos;

  SearchTimer(
      Subject subject, Scenario scenario, Predicate<History> stopCondition, long maxScheduleCount) {
    this.subject = subject;
    this.scenario = scenario;
    this.stopCondition = stopCondition;
    this.maxScheduleCount = maxScheduleCount;
  }

  /** Must be called before each trial, outside virtual time. */
  public void beginTrial() {
    if (scheduleCount++ == 0) {
      startNanos = System.nanoTime();
    }
    history = null;
  }

  public void runTrial(Stage environment) {
    history =
        ScenarioInterpreter.runScenario(
            subject, scenario, environment, HistoryVerifier::hasViolationAtLastSnapshot);
  }

  /** Verifies the last trial, and returns true if the search must stop. */
  public boolean verifyTrialAndCheckDone() {
    isFound = stopCondition.test(Objects.requireNonNull(history, "the trial did not finish"));
    endNanos = System.nanoTime();
    if (scheduleCount == 1) {
      deadlineNanos = endNanos + SEARCH_TIMEOUT.toNanos();
    }
    return isFound || scheduleCount >= maxScheduleCount || endNanos - deadlineNanos > 0;
  }

  SearchResult getResult() {
    return new SearchResult(isFound, scheduleCount, endNanos - startNanos);
  }
}
