package dev.poolcheck.audit.canary.pools;

import dev.poolcheck.Settings;
import dev.poolcheck.Subject;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A pool with a deliberate race. Each idle worker checks the worker count and decrements it in two
 * steps, so two that time out together both retire. Detecting that requires both the scheduler and
 * the virtual clock.
 */
public final class RetirementRaceSubject implements Subject {
  @Override
  public Executor create(Settings settings) {
    return new Pool(settings.core(), settings.keepAlive(), settings.threads());
  }

  private static final class Pool implements Executor {
    private final AtomicInteger workerCount = new AtomicInteger();
    private final int coreSize;
    private final Duration keepAlive;
    private final ThreadFactory threadFactory;

    Pool(int coreSize, Duration keepAlive, ThreadFactory threadFactory) {
      this.coreSize = coreSize;
      this.keepAlive = keepAlive;
      this.threadFactory = threadFactory;
    }

    @Override
    public void execute(Runnable task) {
      workerCount.incrementAndGet();
      threadFactory.newThread(() -> runWorker(task)).start();
    }

    private void runWorker(Runnable task) {
      task.run();
      try {
        TimeUnit.NANOSECONDS.sleep(keepAlive.toNanos());
        if (workerCount.get() > coreSize) {
          workerCount.decrementAndGet();
        } else {
          new CountDownLatch(1).await();
        }
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
