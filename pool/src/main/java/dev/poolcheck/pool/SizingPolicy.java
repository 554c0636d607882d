package dev.poolcheck.pool;

/** Computes the target worker counts. The core and max sizes can change while the pool runs. */
final class SizingPolicy {
  private record Sizes(int core, int max) {}

  private final boolean growFirst;
  private final boolean coreTimesOut;
  private final boolean queueBounded;
  private final long keepAliveNanos;
  private volatile Sizes sizes;

  SizingPolicy(
      int core,
      int max,
      boolean growFirst,
      boolean coreTimesOut,
      boolean queueBounded,
      long keepAliveNanos) {
    this.growFirst = growFirst;
    this.coreTimesOut = coreTimesOut;
    this.queueBounded = queueBounded;
    this.keepAliveNanos = keepAliveNanos;
    this.sizes = validateSizes(core, max);
  }

  void resize(int core, int max) {
    sizes = validateSizes(core, max);
  }

  int getCoreSize() {
    return sizes.core();
  }

  int getMaxSize() {
    return sizes.max();
  }

  long getKeepAliveNanos() {
    return keepAliveNanos;
  }

  /** Returns the pool size at or below which idle workers do not time out. */
  int getMinIdleSize() {
    return coreTimesOut ? 0 : getCoreSize();
  }

  /** Returns the worker count below which a new task starts a worker instead of being queued. */
  int getTargetSizeOnSubmit(TaskCounters counters) {
    Sizes current = sizes;
    return growFirst
        ? (int) Math.max(current.core(), Math.min(current.max(), counters.getPendingCount()))
        : current.core();
  }

  /** Returns the worker count below which a non-empty queue requires another worker. */
  int getTargetSizeForQueue(TaskCounters counters) {
    return Math.max(1, getTargetSizeOnSubmit(counters));
  }

  private Sizes validateSizes(int core, int max) {
    if (core < 0) {
      throw new IllegalArgumentException("coreSize must not be negative: coreSize=" + core);
    }
    if (max < 1) {
      throw new IllegalArgumentException("maxSize must be at least 1: maxSize=" + max);
    }
    if (core > max) {
      throw new IllegalArgumentException(
          "coreSize must not exceed maxSize: coreSize=" + core + ", maxSize=" + max);
    }
    if (max > Math.max(core, 1) && !growFirst && !queueBounded) {
      throw new IllegalArgumentException(
          "maxSize "
              + max
              + " can never be reached: the pool grows past coreSize "
              + core
              + " only when its queue is full, and the queue is unbounded."
              + " Set queueCapacity or growFirst, or make the sizes equal");
    }
    return new Sizes(core, max);
  }
}
