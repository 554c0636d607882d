package dev.poolcheck.explorer;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.poolcheck.explorer.Outcome.Status;
import dev.poolcheck.explorer.instrumentation.InstrumentingTransformer;
import dev.poolcheck.explorer.runtime.Agent;
import dev.poolcheck.explorer.runtime.Execution;
import dev.poolcheck.explorer.runtime.ExplorerSession;
import dev.poolcheck.explorer.strategy.RecordingStrategy;
import dev.poolcheck.explorer.strategy.SchedulingStrategy;
import dev.poolcheck.explorer.trace.FormattedRow;
import dev.poolcheck.explorer.trace.TraceCollector;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Installs the instrumentation and runs executions under a watchdog. Load it after the agent. */
final class ExecutionRunner {
  private static final ExecutionRunner INSTANCE = new ExecutionRunner();

  /** The watchdog polls for activity this many times per timeout. */
  private static final int WATCHDOG_POLL_COUNT = 4;

  private static final long MIN_ABANDON_TIMEOUT_NANOS = Duration.ofSeconds(2).toNanos();

  @GuardedBy("this")
  private final List<String> subjectPrefixes = new ArrayList<>();

  @GuardedBy("this")
  private @Nullable InstrumentingTransformer transformer;

  @GuardedBy("this")
  private boolean isInstalled;

  private ExecutionRunner() {}

  static ExecutionRunner getInstance() {
    return INSTANCE;
  }

  synchronized void install(List<String> prefixes) {
    List<String> added = new ArrayList<>(prefixes);
    added.removeAll(subjectPrefixes);
    added.removeAll(List.of(""));
    if (isInstalled && added.isEmpty()) {
      return;
    }
    if (transformer == null) {
      transformer = InstrumentingTransformer.install(Agent.getInstrumentation());
    }
    transformer.addSubjectPrefixes(added);
    subjectPrefixes.addAll(added);
    isInstalled = true;
  }

  synchronized Outcome run(
      long seed, SchedulingStrategy strategy, Body body, Duration watchdogTimeout) {
    return run(seed, strategy, new ManagedEnvironment(body, null), null, watchdogTimeout);
  }

  synchronized Trace trace(
      long seed, SchedulingStrategy strategy, Body body, Duration watchdogTimeout) {
    TraceCollector collector = new TraceCollector(Objects.requireNonNull(transformer).getPolicy());
    var recorder = new RecordingStrategy(strategy);
    Outcome outcome =
        run(seed, recorder, new ManagedEnvironment(body, collector), collector, watchdogTimeout);
    return new Trace(
        outcome,
        toPublicRows(collector.getInterleaving()),
        toPublicRows(collector.getFullTrace()),
        toPublicRows(collector.getEndState()),
        collector.getThreadNames(),
        collector.getSubjectMethods(),
        recorder.getSchedule().orElse(null));
  }

  private static List<Trace.Row> toPublicRows(List<FormattedRow> rows) {
    return rows.stream()
        .map(row -> new Trace.Row(row.thread(), row.location(), row.text()))
        .toList();
  }

  @GuardedBy("this")
  private Outcome run(
      long seed,
      SchedulingStrategy strategy,
      ManagedEnvironment stage,
      @Nullable TraceCollector collector,
      Duration watchdogTimeout) {

    InstrumentingTransformer activeTransformer = Objects.requireNonNull(transformer);
    activeTransformer.instrumentMissedClasses();
    var adapter = new StrategyAdapter(strategy);
    Execution execution =
        ExplorerSession.getInstance().startExecution(seed, adapter, stage, collector);
    boolean hasEnded = awaitWithWatchdog(execution, activeTransformer, watchdogTimeout.toNanos());
    if (hasEnded) {
      adapter.endExecution();
    } else {
      adapter.throwIfFailed();
    }
    String missed = activeTransformer.instrumentMissedClasses();
    String instrumentationFailure = activeTransformer.getFailure();
    if (instrumentationFailure != null) {
      execution.markUncontrolled(instrumentationFailure);
    } else if (missed != null) {
      execution.markUncontrolled(
          "Class " + missed + " was instrumented too late for this execution");
    }
    return createOutcome(execution, stage.getFailures(), hasEnded);
  }

  /** Returns false if a thread could not be stopped. */
  private static boolean awaitWithWatchdog(
      Execution execution, InstrumentingTransformer activeTransformer, long timeoutNanos) {
    long lastActivityCount = -1;
    long pollNanos = timeoutNanos / WATCHDOG_POLL_COUNT;
    for (int idlePollCount = 0; idlePollCount < WATCHDOG_POLL_COUNT; idlePollCount++) {
      if (execution.awaitEnd(pollNanos)) {
        return true;
      }
      long latest = execution.getStepCount() + activeTransformer.getTransformCount();
      if (latest != lastActivityCount) {
        lastActivityCount = latest;
        idlePollCount = -1;
      }
    }
    execution.abandon();
    return execution.awaitEnd(Math.max(pollNanos, MIN_ABANDON_TIMEOUT_NANOS));
  }

  private static Outcome createOutcome(
      Execution execution, UnobservedFailures failures, boolean hasEnded) {
    String uncontrolledReason = execution.getUncontrolledReason();
    Execution.Failure failure = execution.getFailure();
    Throwable thrown = execution.getThrown();
    UnobservedFailures.Crash crash = failures.getCrash();
    String deadlock = failures.getDeadlock();
    Status status;
    String reason;
    if (uncontrolledReason != null) {
      status = Status.ESCAPED;
      reason = uncontrolledReason;
    } else if (failure != null) {
      status = failure == Execution.Failure.DEADLOCK ? Status.DEADLOCKED : Status.WATCHDOG;
      reason = execution.getFailureReason();
    } else if (thrown != null) {
      status = Status.THREW;
      reason = "The body threw " + thrown;
    } else if (crash != null) {
      status = Status.THREW;
      reason = "";
    } else {
      status = deadlock == null ? Status.COMPLETED : Status.DEADLOCKED;
      reason = deadlock == null ? "" : deadlock;
    }
    if (crash != null) {
      // The crash is the likely cause of whatever else went wrong, so it is always named.
      reason += reason.isEmpty() ? "" : ". ";
      reason += "Thread " + crash.threadName() + " threw " + crash.thrown();
      thrown = thrown == null ? crash.thrown() : thrown;
    }
    return new Outcome(
        status,
        reason,
        thrown,
        hasEnded && execution.leavesJvmUsable(),
        execution.getStepCount(),
        execution.getSwitchCount(),
        execution.getFingerprint());
  }
}
