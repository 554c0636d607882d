package dev.poolcheck.pool.internal;

import java.util.concurrent.atomic.AtomicLongArray;

/** An atomic long, padded to prevent false sharing. */
public final class PaddedLong {
  /** Longs on each side: two 64-byte cache lines with the value, as processors prefetch pairs. */
  private static final int PADDING = 15;

  private final AtomicLongArray value = new AtomicLongArray(2 * PADDING + 1);

  public PaddedLong() {}

  public long get() {
    return value.get(PADDING);
  }

  public void add(long delta) {
    value.getAndAdd(PADDING, delta);
  }

  boolean compareAndSet(long expected, long newValue) {
    return value.compareAndSet(PADDING, expected, newValue);
  }

  /** A release store: cheaper than a volatile write, but later reads may be reordered before it. */
  void setRelease(long newValue) {
    value.setRelease(PADDING, newValue);
  }
}
