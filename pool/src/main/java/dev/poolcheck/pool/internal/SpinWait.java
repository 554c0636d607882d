package dev.poolcheck.pool.internal;

/** Bounded busy-waiting. */
public final class SpinWait {
  /** This many spins take a few microseconds, which is less than a park and an unpark. */
  public static final int MAX_SPINS = 128;

  private SpinWait() {}

  /** Backs off after a failed compare-and-set, to reduce cache line contention. */
  static void backOff() {
    spinFor(MAX_SPINS);
  }

  static void spinFor(int spinCount) {
    for (int spin = 0; spin < spinCount; spin++) {
      Thread.onSpinWait();
    }
  }
}
