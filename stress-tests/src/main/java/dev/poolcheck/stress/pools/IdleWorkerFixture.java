package dev.poolcheck.stress.pools;

import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Grows a pool with core 1, max 2 and a queue of 1, and lets both workers become idle together. The
 * race is reached if the keep-alive expires for both.
 */
final class IdleWorkerFixture implements ThreadFactory {
  static final Duration KEEP_ALIVE = Duration.ofNanos(200_000);

  private static final int MAX_POLL_COUNT = 1000;

  enum RetirementOutcome {
    ONE_RETIRED,
    BOTH_RETIRED,
    NOT_REACHED,
    UNDECIDED
  }

  private final Set<Thread> timedOutWorkers = ConcurrentHashMap.newKeySet();

  /** Set once a worker waits with no timeout, after which it cannot retire. */
  private volatile boolean hasUntimedWaiter;

  private final BlockingQueue<Runnable> queue =
      new ArrayBlockingQueue<>(1) {
        @Override
        public @Nullable Runnable poll(long timeout, TimeUnit unit) throws InterruptedException {
          Runnable task = super.poll(timeout, unit);
          if (task == null) {
            timedOutWorkers.add(Thread.currentThread());
          }
          return task;
        }

        @Override
        public Runnable take() throws InterruptedException {
          hasUntimedWaiter = true;
          return super.take();
        }
      };

  BlockingQueue<Runnable> getQueue() {
    return queue;
  }

  @Override
  public Thread newThread(Runnable worker) {
    Thread thread = new Thread(worker);
    thread.setDaemon(true);
    return thread;
  }

  /** Runs one sample on {@code pool}, which must use {@link #getQueue}, and then stops the pool. */
  RetirementOutcome runSample(ExecutorService pool, IntSupplier poolSize) {
    BlockingTask blockingTask = new BlockingTask();
    pool.execute(blockingTask); // Starts the core worker.
    pool.execute(() -> {}); // Fills the queue.
    pool.execute(blockingTask); // Starts the surplus worker.
    blockingTask.release();
    RetirementOutcome outcome = RetirementOutcome.UNDECIDED;
    for (int i = 0; i < MAX_POLL_COUNT && outcome == RetirementOutcome.UNDECIDED; i++) {
      LockSupport.parkNanos(KEEP_ALIVE.toNanos());
      outcome = classifyState(poolSize.getAsInt());
    }
    pool.shutdownNow();
    return outcome;
  }

  private RetirementOutcome classifyState(int workerCount) {
    if (workerCount == 0) {
      return RetirementOutcome.BOTH_RETIRED;
    }
    if (workerCount > 1 || !hasUntimedWaiter) {
      return RetirementOutcome.UNDECIDED;
    }
    return timedOutWorkers.size() == 2
        ? RetirementOutcome.ONE_RETIRED
        : RetirementOutcome.NOT_REACHED;
  }
}
