package dev.poolcheck.explorer.runtime;

import java.util.SplittableRandom;
import java.util.concurrent.locks.AbstractOwnableSynchronizer;
import org.jspecify.annotations.Nullable;

/**
 * Private fields of the JDK. Their accessors are instrumented, or can be overridden by a subject.
 */
final class JdkFields {
  private static final long INTERRUPTED = findThreadFieldOffset("interrupted");
  private static final long ID = findThreadFieldOffset("tid");
  private static final long BLOCKER = findThreadFieldOffset("parkBlocker");
  private static final long SEED = findThreadFieldOffset("threadLocalRandomSeed");
  private static final long PROBE = findThreadFieldOffset("threadLocalRandomProbe");
  private static final long SECONDARY_SEED =
      findThreadFieldOffset("threadLocalRandomSecondarySeed");
  private static final long OWNER =
      UnsafeAccess.objectFieldOffset(AbstractOwnableSynchronizer.class, "exclusiveOwnerThread");

  private JdkFields() {}

  private static long findThreadFieldOffset(String name) {
    return UnsafeAccess.objectFieldOffset(Thread.class, name);
  }

  static boolean isInterrupted(Thread thread) {
    return UnsafeAccess.getBooleanVolatile(thread, INTERRUPTED);
  }

  static void setInterrupted(Thread thread, boolean value) {
    UnsafeAccess.putBooleanVolatile(thread, INTERRUPTED, value);
  }

  static void setId(Thread thread, long id) {
    UnsafeAccess.putLong(thread, ID, id);
  }

  static @Nullable Object getParkBlocker(Thread thread) {
    return UnsafeAccess.getReference(thread, BLOCKER);
  }

  /** The thread that holds {@code lock}, if that is a lock and is held. */
  static @Nullable Object getLockOwner(@Nullable Object lock) {
    return lock instanceof AbstractOwnableSynchronizer
        ? UnsafeAccess.getReference(lock, OWNER)
        : null;
  }

  static void seedThreadLocalRandom(Thread thread, SplittableRandom random) {
    UnsafeAccess.putLong(thread, SEED, random.nextLong());
    // Zero would mean "not yet seeded".
    UnsafeAccess.putInt(thread, PROBE, random.nextInt(1, Integer.MAX_VALUE));
    UnsafeAccess.putInt(thread, SECONDARY_SEED, random.nextInt(1, Integer.MAX_VALUE));
  }
}
