package dev.poolcheck.explorer.runtime;

/**
 * Assigns identity hashes from the seed, so that the iteration order of a hashed set of workers is
 * reproducible. The hash is written to the object header, where HotSpot stores it, so it is valid
 * on every thread for the object's lifetime.
 */
final class IdentityHashSeeder {
  private static final long HASH_MASK = Integer.MAX_VALUE;
  private static final long LOCK_MASK = 0b111;
  private static final long UNLOCKED = 0b001;
  private static final int SHIFT = findShift();

  private IdentityHashSeeder() {}

  private static int findShift() {
    Object probe = new Object();
    long before = UnsafeAccess.getLong(probe, 0);
    long hash = System.identityHashCode(probe);
    long added = UnsafeAccess.getLong(probe, 0) ^ before;
    int shift = Long.numberOfTrailingZeros(added) - Long.numberOfTrailingZeros(hash);
    if (added != hash << shift) {
      throw new IllegalStateException("The explorer needs a 64-bit HotSpot JVM");
    }
    return shift;
  }

  static void seedHash(Object object, ManagedThread managedThread) {
    // These outlive executions, so only the first execution would consume a hash for them.
    if (object instanceof String || object instanceof Number || object instanceof Class<?>) {
      return;
    }
    long header = UnsafeAccess.getLong(object, 0);
    if (!lacksHash(header) || isLinkerObject(object)) {
      return;
    }
    long hash = Math.max(1, managedThread.nextIdentityHash() & HASH_MASK);
    // The garbage collector may update the age bits concurrently.
    while (lacksHash(header)
        && !UnsafeAccess.compareAndSetLong(object, 0, header, header | hash << SHIFT)) {
      header = UnsafeAccess.getLong(object, 0);
    }
  }

  private static boolean lacksHash(long header) {
    return (header & LOCK_MASK) == UNLOCKED && (header >>> SHIFT & HASH_MASK) == 0;
  }

  /** A method handle fills the JDK's caches at a time that depends on how often it has run. */
  private static boolean isLinkerObject(Object object) {
    String name = object.getClass().getName();
    return name.startsWith("java.lang.invoke.") || name.startsWith("jdk.internal.");
  }
}
