package dev.poolcheck.explorer.strategy;

/** A thread and its pending operation. Each thread has one instance for a whole execution. */
public interface ThreadView {
  /** Returns its position in start order. The main thread has index 0. */
  int getIndex();

  PendingOperation getPendingOperation();

  /** Whether both pending operations access the same variable, and at least one of them writes. */
  boolean conflictsWith(ThreadView other);

  /** Whether it has run so long without blocking that it may be spinning. */
  boolean isSpinSuspect();

  /** Whether it would only queue for a held lock. Always false in a fine-grained execution. */
  boolean wouldBlockOnLock();
}
