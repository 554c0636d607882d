package dev.poolcheck.explorer.runtime;

import java.util.BitSet;
import java.util.IdentityHashMap;

/**
 * Tracks happens-before as the set of order tokens that each thread has acquired. It
 * over-approximates the order: the synchronizing fields of an object share one set, and every write
 * also acquires.
 */
final class HappensBeforeTracker {
  private final IdentityHashMap<Object, BitSet> tokensByObject = new IdentityHashMap<>();
  private int tokenCount;

  int createToken(ManagedThread currentThread) {
    currentThread.acquiredTokens.set(tokenCount);
    return tokenCount++;
  }

  void recordSynchronization(ManagedThread currentThread, Object target, boolean releases) {
    if (tokenCount == 0) {
      return;
    }
    BitSet clock = tokensByObject.get(target);
    if (clock != null) {
      currentThread.acquiredTokens.or(clock);
    }
    if (releases && !currentThread.acquiredTokens.isEmpty()) {
      currentThread.releasedTokens.or(currentThread.acquiredTokens);
      publishTokens(currentThread, target);
    }
  }

  /** A plain write that follows a release of any kind orders as if a fence stood between them. */
  void publishTokens(ManagedThread currentThread, Object target) {
    if (!currentThread.releasedTokens.isEmpty()) {
      BitSet clock = tokensByObject.get(target);
      if (clock == null) {
        clock = new BitSet();
        tokensByObject.put(target, clock);
      }
      clock.or(currentThread.releasedTokens);
    }
  }
}
