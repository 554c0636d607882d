package dev.poolcheck.audit.search;

import static java.util.Objects.requireNonNullElse;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.poolcheck.audit.explore.ExplorationStatistics;
import dev.poolcheck.audit.explore.TrialError;
import dev.poolcheck.audit.results.Engine;
import dev.poolcheck.contract.scenario.Scenario;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Collects the explorer's executions that gave no verdict. Any thread may add to it. */
final class TrialErrorCollector {
  private static final int MAX_UNCONTROLLED_SCENARIO_COUNT = 8;
  private static final int MAX_REPORTED_FAILURE_COUNT = 5;

  private final AuditContext context;

  @GuardedBy("this")
  private final Set<Scenario> uncontrolledScenarios = new LinkedHashSet<>();

  @GuardedBy("this")
  private final Set<String> reportedFailures = new HashSet<>();

  @GuardedBy("this")
  private long uncontrolledCount;

  @GuardedBy("this")
  private @Nullable String uncontrolledReason;

  @GuardedBy("this")
  private @Nullable String creationFailure;

  TrialErrorCollector(AuditContext context) {
    this.context = context;
  }

  /**
   * Records the error that ended {@code statistics}, if any. An engine failure is reported at once.
   */
  synchronized void recordError(Scenario scenario, ExplorationStatistics statistics) {
    TrialError error = statistics.getError().orElse(null);
    if (error == null || error.kind() == TrialError.Kind.UNSUPPORTED_SETTINGS) {
      return;
    }
    if (error.kind() == TrialError.Kind.UNCONTROLLED) {
      uncontrolledCount++;
      uncontrolledReason = requireNonNullElse(uncontrolledReason, error.reason());
      if (uncontrolledScenarios.size() < MAX_UNCONTROLLED_SCENARIO_COUNT) {
        uncontrolledScenarios.add(scenario);
      }
    } else if (reportedFailures.size() < MAX_REPORTED_FAILURE_COUNT
        && reportedFailures.add(error.getNormalizedReason())) {
      String message =
          "in [" + scenario.toText().strip().replace("\n", "; ") + "], " + error.reason();
      context.resultCollector().reportFailure(Engine.EXPLORER, context.subject().name(), message);
      if (error.kind() == TrialError.Kind.INVALID_SUBJECT && creationFailure == null) {
        creationFailure = message;
      }
    }
  }

  synchronized boolean hasEngineFailure() {
    return !reportedFailures.isEmpty();
  }

  /** Returns true if so many of {@code batchCount} batches escaped that the search should end. */
  synchronized boolean isMostlyUncontrolled(long batchCount) {
    return uncontrolledCount >= MAX_UNCONTROLLED_SCENARIO_COUNT
        && uncontrolledCount * 4 >= batchCount;
  }

  synchronized List<Scenario> getUncontrolledScenarios() {
    return List.copyOf(uncontrolledScenarios);
  }

  /** Returns why the first execution that escaped the scheduler did so. */
  synchronized Optional<String> getUncontrolledReason() {
    return Optional.ofNullable(uncontrolledReason);
  }

  /** Returns why the subject created no pool in some scenario. */
  synchronized Optional<String> getCreationFailure() {
    return Optional.ofNullable(creationFailure);
  }
}
