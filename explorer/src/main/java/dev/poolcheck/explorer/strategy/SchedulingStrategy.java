package dev.poolcheck.explorer.strategy;

import java.util.List;
import java.util.SplittableRandom;

/**
 * Makes every scheduling decision of an execution. One instance may serve many executions in turn.
 *
 * <p>Calls come from different threads, but each happens-before the next, so an implementation
 * needs no synchronization. Its code has no scheduling points and must not block. The lists passed
 * to it are read-only views that are valid only during the call. If it throws, or selects a thread
 * that was not offered, {@code Explorer.run} throws {@code IllegalStateException}.
 */
public interface SchedulingStrategy {
  /** Called first in each execution. {@code random} depends only on the execution's seed. */
  default void beginExecution(SplittableRandom random) {}

  /**
   * Called once, before any thread starts. Returns true to make plain field accesses, unlocks and
   * signals scheduling points too, in addition to the other synchronizing operations.
   */
  boolean selectFineGrained();

  /** Called for each thread in index order, including the main thread and persistent threads. */
  default void onThreadStart(ThreadView thread) {}

  /**
   * Returns the element of {@code point.getEnabledThreads()} that runs next, even if it is the only
   * one.
   */
  ThreadView selectThread(SchedulingPoint point);

  /**
   * Returns the element of {@code waiters}, which are in waiting order, that {@code notify} wakes.
   */
  ThreadView selectWaiter(List<ThreadView> waiters);

  /** Called last, unless a thread of the execution could not be stopped. */
  default void endExecution() {}
}
