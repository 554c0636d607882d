package dev.poolcheck.explorer.runtime;

import java.util.Random;

/** Replaces {@code new Random()}. It follows the execution's seed, even from a static field. */
public final class SeededRandom extends Random {
  private static final long serialVersionUID = 1;

  private boolean hasExplicitSeed;

  public SeededRandom() {
    hasExplicitSeed = false; // Random's constructor calls setSeed.
  }

  @Override
  public synchronized void setSeed(long seed) {
    ManagedThread currentThread = Hooks.getScheduledThread();
    Hooks.enterIgnoredSection(currentThread);
    try {
      super.setSeed(seed);
    } finally {
      Hooks.leaveIgnoredSection(currentThread);
    }
    hasExplicitSeed = true;
  }

  @Override
  protected int next(int bits) {
    ManagedThread currentThread = CarrierThread.getScheduledThread();
    return currentThread == null || hasExplicitSeed
        ? super.next(bits)
        : currentThread.execution.dataRandom.nextInt() >>> (32 - bits);
  }
}
