package dev.poolcheck.explorer.trace;

import dev.poolcheck.explorer.runtime.ManagedThread;

/**
 * What a blocked thread waits for.
 *
 * @param threadName the display name of the lock's owner or the joined thread; else empty
 */
record BlockingReason(Kind kind, String threadName) {
  enum Kind {
    LOCK,
    MONITOR,
    JOIN,
    OTHER
  }

  static BlockingReason of(ManagedThread thread, ThreadNameMapper names) {
    ManagedThread owner = thread.findLockOwner();
    if (owner != null) {
      Kind kind = thread.getState() == ManagedThread.State.PARKED ? Kind.LOCK : Kind.MONITOR;
      return new BlockingReason(kind, names.getDisplayName(owner.getThread()));
    }
    if (thread.getState() == ManagedThread.State.WAITING
        && thread.getBlocker() instanceof Thread joined) {
      return new BlockingReason(Kind.JOIN, names.getDisplayName(joined));
    }
    return new BlockingReason(Kind.OTHER, "");
  }

  boolean isLockContention() {
    return kind == Kind.LOCK || kind == Kind.MONITOR;
  }
}
