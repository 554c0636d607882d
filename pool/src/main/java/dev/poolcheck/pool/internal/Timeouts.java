package dev.poolcheck.pool.internal;

/** Timeouts in nanoseconds. */
public final class Timeouts {
  /** A timeout that never expires. */
  public static final long INFINITE = Long.MAX_VALUE;

  private Timeouts() {}

  /** Returns the remainder of {@code timeoutNanos}, measured from {@code startNanos}. */
  public static long getRemainingNanos(long timeoutNanos, long startNanos) {
    return timeoutNanos == INFINITE
        ? INFINITE
        : Math.max(timeoutNanos, 0) - (System.nanoTime() - startNanos);
  }
}
