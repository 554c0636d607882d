package dev.poolcheck.explorer.runtime;

import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/**
 * Owns the runtime state that outlives an execution. A JVM has one session, because the JDK's
 * instrumented classes reach it through static hooks, and so runs one execution at a time.
 *
 * <p>The fields that are not volatile belong to the one thread that may run: see {@link Scheduler}.
 */
public final class ExplorerSession {
  private static final ExplorerSession INSTANCE = new ExplorerSession();

  final UncontrolledThreadDetector uncontrolledThreads = new UncontrolledThreadDetector();
  final ArrayDeque<CarrierThread> idleCarriers = new ArrayDeque<>();

  /** Computed on first use, so that the JVM's uptime then depends on virtual time alone. */
  long jvmStartMillis;

  private volatile @Nullable Execution activeExecution;

  /** Supplies the next execution's start time, persistent threads and their monitors. */
  private @Nullable Execution previousExecution;

  private ExplorerSession() {}

  public static ExplorerSession getInstance() {
    return INSTANCE;
  }

  /**
   * Starts {@code program} on a new main thread and returns at once.
   *
   * @throws IllegalStateException if the previous execution has not ended
   */
  public Execution startExecution(
      long seed,
      DecisionSource decisions,
      Execution.Program program,
      @Nullable ExecutionListener listener) {
    if (activeExecution != null) {
      throw new IllegalStateException(
          "A thread of an earlier execution is still running in this JVM");
    }
    Execution previous = previousExecution;
    var execution =
        new Execution(
            this,
            seed,
            decisions,
            new VirtualClock(previous == null ? null : previous.clock),
            program,
            listener);
    uncontrolledThreads.checkForPollers(execution);
    ManagedThread mainThread = execution.createMainThread();
    if (previous != null) {
      execution.adoptPersistentThreads(previous);
    }
    previousExecution = execution;
    activeExecution = execution;
    CarrierThread.resumeThread(mainThread);
    return execution;
  }

  @Nullable Execution getActiveExecution() {
    return activeExecution;
  }

  void clearActiveExecution() {
    activeExecution = null;
  }
}
