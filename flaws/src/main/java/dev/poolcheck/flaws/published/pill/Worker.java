package dev.poolcheck.flaws.published.pill;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Runs tasks until it dequeues the pill or, if {@code temporary}, until its keep-alive expires. */
final class Worker implements Runnable {
  private final PublishedPillPool pool;
  private final boolean temporary;
  private @Nullable Runnable firstTask;

  Worker(PublishedPillPool pool, boolean temporary, Runnable firstTask) {
    this.pool = pool;
    this.temporary = temporary;
    this.firstTask = firstTask;
  }

  @Override
  public void run() {
    Objects.requireNonNull(firstTask).run(); // PILL-11
    firstTask = null;
    try {
      for (Runnable task = getNextTask(); task != null; task = getNextTask()) {
        if (task == PillQueue.PILL) {
          pool.reenqueuePill();
          return;
        }
        task.run(); // PILL-12
      }
    } finally {
      pool.removeWorker(this);
    }
  }

  private @Nullable Runnable getNextTask() {
    try {
      return pool.takeTask(temporary);
    } catch (InterruptedException e) {
      throw new RuntimeException(e); // PILL-13
    }
  }
}
