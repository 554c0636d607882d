package dev.poolcheck.audit.explore;

import dev.poolcheck.Subject;
import dev.poolcheck.audit.fork.ForkedJvmMain;
import dev.poolcheck.contract.history.History;
import dev.poolcheck.contract.load.SubjectLoadException;
import dev.poolcheck.contract.load.SubjectSpec;
import dev.poolcheck.contract.rules.HistoryVerifier;
import dev.poolcheck.contract.run.PoolCreationException;
import dev.poolcheck.contract.run.ScenarioInterpreter;
import dev.poolcheck.contract.run.UnsupportedSettingsException;
import dev.poolcheck.contract.scenario.Scenario;
import dev.poolcheck.contract.stage.Stage;
import dev.poolcheck.explorer.Body;
import dev.poolcheck.explorer.Outcome;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Runs a scenario as the explorer's body, in a forked JVM. */
final class ScenarioBody implements Body {
  private static final Map<SubjectSpec, Loaded> LOADED = new HashMap<>();

  private final Loaded loaded;
  private final Scenario scenario;
  private final Predicate<History> isTraceComplete;
  private @Nullable History history;

  private record Loaded(Subject subject, ClassLoader loader) {}

  /** Aborts a request with a {@link TrialError}. */
  static final class TrialException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final TrialError error;

    TrialException(TrialError.Kind kind, @Nullable String reason) {
      super(reason);
      error = new TrialError(kind, String.valueOf(reason));
    }

    TrialError getError() {
      return error;
    }
  }

  ScenarioBody(SubjectSpec spec, Scenario scenario) {
    this(spec, scenario, history -> false);
  }

  /** A trace of this body ends once {@code isTraceComplete} accepts the history. */
  ScenarioBody(SubjectSpec spec, Scenario scenario, Predicate<History> isTraceComplete) {
    this.isTraceComplete = isTraceComplete;
    this.loaded = LOADED.computeIfAbsent(spec, ScenarioBody::loadSubject);
    this.scenario = scenario;
  }

  @Override
  public void run(Stage stage) {
    Thread.currentThread().setContextClassLoader(loaded.loader());
    history =
        ScenarioInterpreter.runScenario(
            loaded.subject(),
            scenario,
            stage,
            HistoryVerifier::hasViolationAtLastSnapshot,
            isTraceComplete);
  }

  /**
   * The history of the run that had this outcome.
   *
   * @throws TrialException unless that run was completed under the scheduler
   */
  History getHistory(Outcome outcome) {
    if (!outcome.jvmUsable()) {
      ForkedJvmMain.markUnusable();
    }
    Throwable thrown = outcome.thrown();
    return switch (outcome.status()) {
      case COMPLETED -> Objects.requireNonNull(history);
      case ESCAPED -> throw new TrialException(TrialError.Kind.UNCONTROLLED, outcome.reason());
      case DEADLOCKED, WATCHDOG ->
          throw new TrialException(TrialError.Kind.FAILED, outcome.reason());
      case THREW -> {
        if (thrown instanceof UnsupportedSettingsException) {
          throw new TrialException(TrialError.Kind.UNSUPPORTED_SETTINGS, thrown.getMessage());
        }
        if (thrown instanceof PoolCreationException) {
          throw new TrialException(TrialError.Kind.INVALID_SUBJECT, thrown.getMessage());
        }
        throw new IllegalStateException("a trial threw " + thrown, thrown);
      }
    };
  }

  private static Loaded loadSubject(SubjectSpec spec) {
    try {
      return new Loaded(spec.loadSubject(), Thread.currentThread().getContextClassLoader());
    } catch (SubjectLoadException e) {
      throw new TrialException(TrialError.Kind.INVALID_SUBJECT, e.getMessage());
    }
  }
}
