package dev.poolcheck.contract.stage;

import java.time.Duration;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/**
 * The execution environment of one trial: a scheduler or real threads. The thread that runs the
 * interpreter is the main thread. Every thread that it starts, directly or not, belongs to the
 * trial.
 */
public interface Stage {
  /**
   * Blocks the main thread until every other thread of the trial is blocked, has ended or is
   * spinning. It waits for no timeout.
   */
  void awaitQuiescence();

  /**
   * Blocks the main thread until the trial is quiescent and more time would neither end a thread
   * nor change {@code progress}. A periodic timer does not prevent that, and a timeout of a day or
   * more never expires.
   */
  void letTimePass(LongSupplier progress);

  /**
   * How many timeouts a virtual clock has delivered late or dropped, because they repeated without
   * progress. A thread that counts its timeouts is behind after a wait in which this grew.
   */
  default long getSkippedTimeoutCount() {
    return 0;
  }

  /**
   * Runs {@code waits} on the main thread with every timeout delivered on time, until at least
   * {@code minDuration} has elapsed without progress.
   *
   * @return false if that exceeded the engine's budget; no verdict may then rest on the waits
   */
  default boolean runWithPunctualTimeouts(Duration minDuration, Runnable waits) {
    waits.run();
    return true;
  }

  /**
   * Lets a wait return although threads replace each other without end. Once {@code maxEndCount}
   * threads have ended in one wait with no time passing, a thread that starts another is {@link
   * ThreadState.Status#SUSPENDED}. If time does pass, the wait skips all timeouts after as many
   * starts.
   */
  default void limitThreadReplacement(int maxEndCount) {}

  /**
   * Every thread that the trial has started, in order of starting, without the main thread. The
   * caller becomes responsible for the crashes and deadlocks so far.
   */
  List<ThreadState> threads();

  /**
   * Whether {@link #awaitQuiescence} is certain. On real threads a woken thread can still look
   * blocked.
   */
  boolean isExact();

  /**
   * Blocks the main thread long enough that a slow machine cannot explain what the threads have
   * left undone. It is called only on a stage that is not exact, before a state counts as a
   * violation.
   */
  default void confirmQuiescence(LongSupplier progress) {}

  /** Inserts a scheduling point. Any thread may call it. */
  void pause();

  /** Adds a line to the calling thread's trace, if one is being taken. */
  default void addTraceNote(Supplier<String> text) {}

  /** Ends the trace: the verdict's state is reached, and what follows is clean-up. */
  default void endTrace() {}

  /** Returns an order token for the calling thread's actions so far. It adds no synchronization. */
  default Object mark() {
    return this;
  }

  /** Returns false only if the engine knows that {@code token} does not happen-before this call. */
  default boolean sees(Object token) {
    return true;
  }
}
