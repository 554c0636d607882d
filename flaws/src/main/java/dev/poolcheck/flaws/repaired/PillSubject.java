package dev.poolcheck.flaws.repaired;

import dev.poolcheck.Rejection;
import dev.poolcheck.Settings;
import dev.poolcheck.Subject;
import dev.poolcheck.pool.pill.PillPool;
import dev.poolcheck.pool.pill.RejectionPolicy;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.Executor;

/** The poison-pill pool, on an array queue. */
public final class PillSubject implements Subject {
  @Override
  public Executor create(Settings settings) {
    return new PillPool(
        settings.core(),
        settings.max(),
        settings.keepAlive(),
        new ArrayBlockingQueue<>(settings.queueCapacity()),
        settings.threads(),
        toRejectionPolicy(settings.rejection()));
  }

  @Override
  public int poolSize(Executor pool) {
    return ((PillPool) pool).getPoolSize();
  }

  @Override
  public int queued(Executor pool) {
    return ((PillPool) pool).getQueueSize();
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
