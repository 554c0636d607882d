package dev.poolcheck.flaws.published.pill;

import java.util.concurrent.ThreadFactory;

/** Creates threads named {@code pill-pool-0}, {@code pill-pool-1} and so on. */
public final class NumberedThreadFactory implements ThreadFactory {
  private int nextThreadNumber; // PILL-19

  @Override
  public Thread newThread(Runnable body) {
    return new Thread(body, "pill-pool-" + nextThreadNumber++);
  }
}
