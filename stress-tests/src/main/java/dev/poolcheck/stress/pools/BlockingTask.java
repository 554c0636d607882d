package dev.poolcheck.stress.pools;

import java.util.concurrent.CompletableFuture;

/** A task that blocks its worker until {@link #release} is called. */
final class BlockingTask implements Runnable {
  private final CompletableFuture<Boolean> released = new CompletableFuture<>();

  @Override
  public void run() {
    released.join();
  }

  void release() {
    released.complete(true);
  }
}
