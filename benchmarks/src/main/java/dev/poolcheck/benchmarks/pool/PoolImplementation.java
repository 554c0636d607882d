package dev.poolcheck.benchmarks.pool;

import dev.poolcheck.pool.WorkerPool;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.LinkedTransferQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.eclipse.jetty.util.BlockingArrayQueue;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.jboss.threads.EnhancedQueueExecutor;

/** A pool under measurement. One whose queue bound is not optional ignores {@code isBounded}. */
public enum PoolImplementation {
  WORKER_POOL,
  JDK_LINKED,
  JDK_ARRAY,
  JDK_TRANSFER,
  FORK_JOIN,
  JBOSS,
  JETTY;

  /** Exceeds every workload's pending task count, so a bound adds overhead but rejects nothing. */
  private static final int QUEUE_CAPACITY = 1 << 17;

  private static final int KEEP_ALIVE_MILLIS = 60_000;

  record RunningPool(Executor executor, AutoCloseable shutdownAction) {
    Future<?> submit(Runnable task) {
      if (executor instanceof ExecutorService service) {
        return service.submit(task);
      }
      var future = new FutureTask<>(task, true);
      executor.execute(future);
      return future;
    }
  }

  boolean isThreadPoolExecutor() {
    return this == JDK_LINKED || this == JDK_ARRAY || this == JDK_TRANSFER;
  }

  RunningPool startPool(int workerCount, boolean isBounded) throws Exception {
    int capacity = isBounded ? QUEUE_CAPACITY : Integer.MAX_VALUE;
    return switch (this) {
      case WORKER_POOL -> {
        var builder = WorkerPool.builder().coreSize(workerCount).maxSize(workerCount);
        yield toRunningPool((isBounded ? builder.queueCapacity(QUEUE_CAPACITY) : builder).build());
      }
      case JDK_LINKED -> startThreadPoolExecutor(workerCount, new LinkedBlockingQueue<>(capacity));
      case JDK_ARRAY ->
          startThreadPoolExecutor(workerCount, new ArrayBlockingQueue<>(QUEUE_CAPACITY));
      case JDK_TRANSFER -> startThreadPoolExecutor(workerCount, new LinkedTransferQueue<>());
      case FORK_JOIN -> toRunningPool(new ForkJoinPool(workerCount));
      case JBOSS ->
          toRunningPool(
              new EnhancedQueueExecutor.Builder()
                  .setMaximumPoolSize(workerCount)
                  .setCorePoolSize(workerCount)
                  .setMaximumQueueSize(capacity)
                  .setRegisterMBean(false)
                  .build());
      case JETTY -> {
        // With a null queue, Jetty creates a growing one.
        BlockingQueue<Runnable> queue = isBounded ? new BlockingArrayQueue<>(QUEUE_CAPACITY) : null;
        var pool = new QueuedThreadPool(workerCount, workerCount, KEEP_ALIVE_MILLIS, queue);
        pool.setReservedThreads(0);
        pool.start();
        yield new RunningPool(pool, pool::stop);
      }
    };
  }

  private static RunningPool startThreadPoolExecutor(
      int workerCount, BlockingQueue<Runnable> queue) {
    return toRunningPool(
        new ThreadPoolExecutor(
            workerCount, workerCount, KEEP_ALIVE_MILLIS, TimeUnit.MILLISECONDS, queue));
  }

  private static RunningPool toRunningPool(ExecutorService pool) {
    return new RunningPool(pool, pool::shutdownNow);
  }
}
