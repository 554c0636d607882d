package dev.poolcheck.flaws.repaired;

import dev.poolcheck.Settings;
import dev.poolcheck.Subject;
import dev.poolcheck.pool.WhenFull;
import dev.poolcheck.pool.WorkerPool;
import java.util.concurrent.Executor;

/** The control-word design, repaired: {@link WorkerPool} with its default queue. */
public final class WorkerPoolSubject implements Subject {
  @Override
  public WorkerPool create(Settings settings) {
    return WorkerPool.builder()
        .coreSize(settings.core())
        .maxSize(settings.max())
        .keepAlive(settings.keepAlive())
        .queueCapacity(settings.queueCapacity())
        .threadFactory(settings.threads())
        .whenFull(WhenFull.valueOf(settings.rejection().name()))
        .build();
  }

  @Override
  public int poolSize(Executor pool) {
    return ((WorkerPool) pool).stats().poolSize();
  }

  @Override
  public int queued(Executor pool) {
    return ((WorkerPool) pool).stats().queued();
  }

  @Override
  public void awaitIdle(Executor pool) throws InterruptedException {
    ((WorkerPool) pool).awaitIdle();
  }
}
