import dev.poolcheck.Settings;
import dev.poolcheck.Subject;
import dev.poolcheck.pool.WhenFull;
import dev.poolcheck.pool.WorkerPool;
import dev.poolcheck.pool.WorkerPoolBuilder;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadLocalRandom;

/**
 * WorkerPool with a queue configuration chosen at random for each trial. The explorer seeds {@code
 * ThreadLocalRandom}, so a finding replays.
 */
public class WorkerPoolQueues implements Subject {
  @Override
  public Executor create(Settings settings) {
    WorkerPoolBuilder builder =
        WorkerPool.builder()
            .coreSize(settings.core())
            .maxSize(settings.max())
            .keepAlive(settings.keepAlive())
            .threadFactory(settings.threads())
            .whenFull(WhenFull.valueOf(settings.rejection().name()));
    ThreadLocalRandom random = ThreadLocalRandom.current();
    boolean growFirst = Boolean.getBoolean("growFirst") || random.nextBoolean();
    if (growFirst) {
      builder.growFirst();
    }
    int capacity = settings.queueCapacity();
    boolean mayBeUnbounded = growFirst || settings.max() == Math.max(1, settings.core());
    return switch (random.nextInt(mayBeUnbounded ? 6 : 4)) {
      case 0, 1 -> builder.queueCapacity(capacity).build();
      case 2 -> builder.queue(new ArrayBlockingQueue<>(capacity)).build();
      case 3 -> builder.queue(new LinkedBlockingQueue<>(capacity)).build();
      default -> builder.build();
    };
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
