package dev.poolcheck.pool.pill;

import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;

/** Creates non-daemon threads named {@code pill-pool-0}, {@code pill-pool-1} and so on. */
public final class NumberedThreadFactory implements ThreadFactory {
  private final AtomicInteger nextThreadNumber = new AtomicInteger();

  @Override
  public Thread newThread(Runnable body) {
    Thread thread = new Thread(body, "pill-pool-" + nextThreadNumber.getAndIncrement());
    thread.setDaemon(false);
    return thread;
  }
}
