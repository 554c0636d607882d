package dev.poolcheck.benchmarks.pool;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * The CPU time and latency of a pool at one empty task per millisecond, and its idle CPU time.
 *
 * @param cpuMicrosPerTask the CPU time of all Java threads, including the submitter
 * @param p99Micros the 99th percentile of the time from the {@code execute} call to the task's
 *     start
 */
record LowLoadBenchmark(double cpuMicrosPerTask, double p99Micros, double idleCpuMicrosPerSecond) {
  private static final int WORKER_COUNT = 16;
  private static final long PERIOD_NANOS = 1_000_000;
  private static final int WARM_UP_TASK_COUNT = 20_000;
  private static final ThreadMXBean THREAD_BEAN = ManagementFactory.getThreadMXBean();

  static LowLoadBenchmark measurePool(PoolImplementation implementation, Duration duration)
      throws Exception {
    PoolImplementation.RunningPool pool = implementation.startPool(WORKER_COUNT, false);
    try {
      measureLatencies(pool.executor(), WARM_UP_TASK_COUNT, PERIOD_NANOS / 50);
      int taskCount = (int) duration.toMillis();
      long initialCpuNanos = getTotalCpuNanos();
      long[] latencyNanos = measureLatencies(pool.executor(), taskCount, PERIOD_NANOS);
      long usedCpuNanos = getTotalCpuNanos() - initialCpuNanos;
      Arrays.sort(latencyNanos);
      return new LowLoadBenchmark(
          usedCpuNanos / 1e3 / taskCount,
          latencyNanos[taskCount * 99 / 100] / 1e3,
          measureIdleCpuMicros());
    } finally {
      pool.shutdownAction().close();
    }
  }

  private static long[] measureLatencies(Executor pool, int taskCount, long periodNanos)
      throws InterruptedException {
    long[] latencyNanos = new long[taskCount];
    var remainingTasks = new CountDownLatch(taskCount);
    long startNanos = System.nanoTime();
    for (int i = 0; i < taskCount; i++) {
      LockSupport.parkNanos(startNanos + i * periodNanos - System.nanoTime());
      int index = i;
      long submitNanos = System.nanoTime();
      pool.execute(
          () -> {
            latencyNanos[index] = System.nanoTime() - submitNanos;
            remainingTasks.countDown();
          });
    }
    remainingTasks.await();
    return latencyNanos;
  }

  private static double measureIdleCpuMicros() throws InterruptedException {
    // The last worker may not have parked yet.
    TimeUnit.MILLISECONDS.sleep(100);
    long initialCpuNanos = getOtherThreadsCpuNanos();
    TimeUnit.SECONDS.sleep(1);
    return (getOtherThreadsCpuNanos() - initialCpuNanos) / 1e3;
  }

  private static long getTotalCpuNanos() {
    return getOtherThreadsCpuNanos() + THREAD_BEAN.getCurrentThreadCpuTime();
  }

  @SuppressWarnings("deprecation") // Java 17 has no threadId().
  private static long getOtherThreadsCpuNanos() {
    long currentThreadId = Thread.currentThread().getId();
    return Arrays.stream(THREAD_BEAN.getAllThreadIds())
        .filter(id -> id != currentThreadId)
        .map(id -> Math.max(0, THREAD_BEAN.getThreadCpuTime(id)))
        .sum();
  }
}
