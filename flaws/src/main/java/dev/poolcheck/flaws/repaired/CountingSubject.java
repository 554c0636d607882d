package dev.poolcheck.flaws.repaired;

import dev.poolcheck.Settings;
import dev.poolcheck.Subject;
import dev.poolcheck.Trait;
import dev.poolcheck.pool.counting.CountingPool;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.Executor;

/** The counting pool on a bounded queue. */
public final class CountingSubject implements Subject {
  @Override
  public Executor create(Settings settings) {
    return new CountingPool(
        settings.core(),
        settings.max(),
        settings.keepAlive(),
        new ArrayBlockingQueue<>(settings.queueCapacity()),
        settings.threads());
  }

  @Override
  public Set<Trait> traits() {
    return Set.of(Trait.BLOCKS_WHEN_FULL);
  }

  @Override
  public int poolSize(Executor pool) {
    return ((CountingPool) pool).getPoolSize();
  }

  @Override
  public int queued(Executor pool) {
    return ((CountingPool) pool).getQueueSize();
  }

  @Override
  public void awaitIdle(Executor pool) throws InterruptedException {
    ((CountingPool) pool).awaitIdle();
  }
}
