package dev.poolcheck.stress.environment;

import java.util.concurrent.ThreadLocalRandom;

/** Varies the relative timing of threads. Otherwise the first to wake wins nearly every race. */
public final class RandomDelay {
  private static final double LOG_MIN_DELAY_NANOS = Math.log(100);
  private static final double LOG_MAX_DELAY_NANOS = Math.log(300_000);
  private static final int CALLS_PER_YIELD = 8;

  private RandomDelay() {}

  /** Spins for a log-uniform duration, since a race window may span nanoseconds or a wake-up. */
  @SuppressWarnings("ThreadPriorityCheck") // Nothing relies on the yield; it only adds variety.
  public static void insertDelay() {
    ThreadLocalRandom random = ThreadLocalRandom.current();
    if (random.nextInt(CALLS_PER_YIELD) == 0) {
      // Spinning alone does not let another thread on the same CPU run.
      Thread.yield();
    }
    long delayNanos = (long) Math.exp(random.nextDouble(LOG_MIN_DELAY_NANOS, LOG_MAX_DELAY_NANOS));
    for (long startNanos = System.nanoTime(); System.nanoTime() - startNanos < delayNanos; ) {
      Thread.onSpinWait();
    }
  }
}
