package dev.poolcheck.contract.scenario;

import dev.poolcheck.Rejection;
import java.io.Serializable;
import java.time.Duration;

/** The values that a scenario passes to {@code Subject.create}. */
public record PoolSettings(
    int core, int max, int queueCapacity, Duration keepAlive, Rejection rejection)
    implements Serializable {

  private static final int MAX_WORKER_COUNT = 64;
  private static final int MAX_QUEUE_CAPACITY = 1 << 16;
  private static final Duration MAX_KEEP_ALIVE = Duration.ofMinutes(10);

  /** These exceed any difference in sizes, and a policy changes a scenario's meaning the most. */
  private static final double KEEP_ALIVE_DISTANCE = 100;

  private static final double REJECTION_DISTANCE = 10_000;

  /** The values of settings that a scenario's text omits. Saved findings depend on them. */
  public static final PoolSettings DEFAULT =
      new PoolSettings(1, 2, 2, Duration.ofMillis(100), Rejection.THROW);

  public PoolSettings {
    checkArgument(
        max >= 1 && max <= MAX_WORKER_COUNT,
        "max must be between 1 and %s: max=%s",
        MAX_WORKER_COUNT,
        max);
    checkArgument(
        core >= 0 && core <= max, "core must be between 0 and max: core=%s, max=%s", core, max);
    checkArgument(
        queueCapacity >= 1 && queueCapacity <= MAX_QUEUE_CAPACITY,
        "queue must be between 1 and %s: queue=%s",
        MAX_QUEUE_CAPACITY,
        queueCapacity);
    checkArgument(
        isValidKeepAlive(keepAlive),
        "keep-alive must be between 1ms and %ss: keep-alive=%sms",
        MAX_KEEP_ALIVE.toSeconds(),
        keepAlive.toMillis());
  }

  public static boolean isValidKeepAlive(Duration keepAlive) {
    return keepAlive.toMillis() >= 1 && keepAlive.compareTo(MAX_KEEP_ALIVE) <= 0;
  }

  public PoolSettings withSizes(int newCore, int newMax, int newQueueCapacity) {
    return new PoolSettings(newCore, newMax, newQueueCapacity, keepAlive, rejection);
  }

  public PoolSettings withKeepAlive(Duration newKeepAlive) {
    return new PoolSettings(core, max, queueCapacity, newKeepAlive, rejection);
  }

  /** Rounds the keep-alive up, so that a subject loses nothing by converting it to seconds. */
  public PoolSettings withWholeSecondKeepAlive() {
    return withKeepAlive(Duration.ofSeconds(keepAlive.plusSeconds(1).minusNanos(1).toSeconds()));
  }

  /**
   * Returns 0 for equal settings. Sizes count by their ratio, and by whether the pool has core
   * workers and surplus workers.
   */
  public double getDistanceTo(PoolSettings other) {
    return 2 * getLogRatio(max, other.max)
        + getLogRatio(core + 1, other.core + 1)
        + getLogRatio(queueCapacity, other.queueCapacity)
        + ((core == 0) == (other.core == 0) ? 0 : 1)
        + ((core == max) == (other.core == other.max) ? 0 : 1)
        + (keepAlive.equals(other.keepAlive) ? 0 : KEEP_ALIVE_DISTANCE)
        + (rejection == other.rejection ? 0 : REJECTION_DISTANCE);
  }

  private static double getLogRatio(int first, int second) {
    return StrictMath.log((double) Math.max(first, second) / Math.min(first, second));
  }

  public PoolSettings withRejection(Rejection newRejection) {
    return new PoolSettings(core, max, queueCapacity, keepAlive, newRejection);
  }

  private static void checkArgument(
      boolean isValid, String messageFormat, long firstValue, long secondValue) {
    if (!isValid) {
      throw new IllegalArgumentException(String.format(messageFormat, firstValue, secondValue));
    }
  }
}
