package dev.poolcheck.flaws.published.pill;

import dev.poolcheck.Rejection;
import dev.poolcheck.Settings;
import dev.poolcheck.Subject;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.Executor;

/** The poison-pill pool as published, on an array queue. */
public final class PublishedPillSubject implements Subject {
  @Override
  public Executor create(Settings settings) {
    return new PublishedPillPool(
        settings.core(),
        settings.max(),
        settings.keepAlive(),
        new ArrayBlockingQueue<>(settings.queueCapacity()),
        settings.threads(),
        toRejectionPolicy(settings.rejection()));
  }

  @Override
  public int poolSize(Executor pool) {
    return ((PublishedPillPool) pool).getPoolSize();
  }

  @Override
  public int queued(Executor pool) {
    return ((PublishedPillPool) pool).getQueueSize();
  }

  private static RejectionPolicy toRejectionPolicy(Rejection rejection) {
    return switch (rejection) {
      case THROW -> RejectionPolicy.THROW;
      case CALLER_RUNS -> RejectionPolicy.CALLER_RUNS;
      case DISCARD -> RejectionPolicy.DISCARD;
      case DISCARD_OLDEST -> RejectionPolicy.DISCARD_OLDEST;
      case BLOCK ->
          throw new IllegalArgumentException("Unsupported rejection policy: rejection=BLOCK");
    };
  }
}
