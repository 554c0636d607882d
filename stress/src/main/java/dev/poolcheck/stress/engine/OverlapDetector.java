package dev.poolcheck.stress.engine;

/**
 * Detects whether the two actors of one sample ran at the same time. It uses timestamps and no
 * synchronization, so it adds no happens-before edge between the actors.
 */
public final class OverlapDetector {
  private long firstStartNanos;
  private long firstEndNanos;
  private long secondStartNanos;
  private long secondEndNanos;

  public void runFirstActor(Runnable body) {
    firstStartNanos = System.nanoTime();
    body.run();
    firstEndNanos = System.nanoTime();
  }

  public void runSecondActor(Runnable body) {
    secondStartNanos = System.nanoTime();
    body.run();
    secondEndNanos = System.nanoTime();
  }

  /** Returns true if each actor started before the other ended. Call it from the arbiter. */
  public boolean hasOverlap() {
    return firstEndNanos - secondStartNanos > 0 && secondEndNanos - firstStartNanos > 0;
  }
}
