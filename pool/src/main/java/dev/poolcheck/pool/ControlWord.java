package dev.poolcheck.pool;

import java.util.concurrent.atomic.AtomicInteger;

/**
 * The run state and the worker count, packed into one atomic integer.
 *
 * <p>The encoding is {@code workerCount * 10 + runState.ordinal()}, which is readable in a trace or
 * a debugger: 21 is two workers in SHUTDOWN. Every update is one atomic operation, so these
 * invariants hold without a lock:
 *
 * <ul>
 *   <li>The run state only advances: RUNNING, SHUTDOWN, STOP, TIDYING, TERMINATED. SHUTDOWN or STOP
 *       may be skipped.
 *   <li>An increment checks the run state and the limit in the same compare-and-set, so it never
 *       acts on a stale state or exceeds the limit.
 *   <li>The transition to TIDYING requires a worker count of 0, and succeeds for exactly one
 *       thread.
 * </ul>
 *
 * <p>The count includes reservations: it is incremented before the worker's thread is created (see
 * {@link WorkerLauncher}), so it can exceed the size of the {@link WorkerRegistry}.
 */
final class ControlWord {
  private static final RunState[] STATES = RunState.values();
  private static final int WORKER_COUNT_UNIT = 10;

  private final AtomicInteger word = new AtomicInteger(packWord(RunState.RUNNING, 0));

  RunState getRunState() {
    return decodeRunState(word.get());
  }

  boolean isRunning() {
    return getRunState() == RunState.RUNNING;
  }

  int getWorkerCount() {
    return decodeWorkerCount(word.get());
  }

  /**
   * Increments the worker count and returns true, unless it has reached {@code maxWorkerCount} or
   * the run state is after {@code maxState}.
   */
  boolean tryIncrementWorkerCount(int maxWorkerCount, RunState maxState) {
    while (true) {
      int current = word.get();
      if (decodeWorkerCount(current) >= maxWorkerCount
          || decodeRunState(current).isAfter(maxState)) {
        return false;
      }
      if (word.compareAndSet(current, current + WORKER_COUNT_UNIT)) {
        return true;
      }
    }
  }

  void decrementWorkerCount() {
    word.addAndGet(-WORKER_COUNT_UNIT);
  }

  void advanceRunState(RunState targetState) {
    while (true) {
      int current = word.get();
      if (!targetState.isAfter(decodeRunState(current))) {
        return;
      }
      if (word.compareAndSet(current, packWord(targetState, decodeWorkerCount(current)))) {
        return;
      }
    }
  }

  /**
   * Advances to TIDYING if the run state is {@code expectedState} and the worker count is 0.
   * Returns true for at most one caller.
   */
  boolean tryBeginTidying(RunState expectedState) {
    return word.compareAndSet(packWord(expectedState, 0), packWord(RunState.TIDYING, 0));
  }

  @SuppressWarnings("EnumOrdinal") // The encoding is private to this class.
  private static int packWord(RunState state, int workerCount) {
    return workerCount * WORKER_COUNT_UNIT + state.ordinal();
  }

  private static RunState decodeRunState(int word) {
    return STATES[word % WORKER_COUNT_UNIT];
  }

  private static int decodeWorkerCount(int word) {
    return word / WORKER_COUNT_UNIT;
  }
}
