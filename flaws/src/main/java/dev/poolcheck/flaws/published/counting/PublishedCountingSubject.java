package dev.poolcheck.flaws.published.counting;

import dev.poolcheck.Settings;
import dev.poolcheck.Subject;
import dev.poolcheck.Trait;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.Executor;

/** The counting pool as published, on a bounded queue. */
public final class PublishedCountingSubject implements Subject {
  @Override
  public Executor create(Settings settings) {
    return new PublishedCountingPool(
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
    return ((PublishedCountingPool) pool).getPoolSize();
  }

  @Override
  public int queued(Executor pool) {
    return ((PublishedCountingPool) pool).getQueueSize();
  }

  @Override
  public void awaitIdle(Executor pool) throws InterruptedException {
    ((PublishedCountingPool) pool).awaitIdle();
  }
}
