package dev.poolcheck.pool.internal;

import org.jspecify.annotations.Nullable;

/** The queue of accepted tasks, on which idle workers block. */
public interface TaskQueue {
  /** The capacity of an unbounded queue. */
  int UNBOUNDED = Integer.MAX_VALUE;

  /**
   * Enqueues {@code task} and wakes an idle worker if needed. Returns false if the queue is full.
   */
  boolean offer(Runnable task);

  /** Dequeues the next task, or returns null if the queue is empty. */
  @Nullable Runnable poll();

  /**
   * Dequeues the next task, or returns null if {@code timeoutNanos} elapses first. {@link
   * Timeouts#INFINITE} disables the timeout.
   */
  @Nullable Runnable awaitTask(long timeoutNanos) throws InterruptedException;

  /** Removes {@code task}, compared by identity. Returns false if it is not in the queue. */
  boolean remove(Runnable task);

  boolean isEmpty();

  int size();
}
