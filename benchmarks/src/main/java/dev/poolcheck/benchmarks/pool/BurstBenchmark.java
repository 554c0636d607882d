package dev.poolcheck.benchmarks.pool;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.Blackhole;

/**
 * The JMH benchmark. One operation is one burst, from the first submission until the last task
 * completes.
 */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and calls startPool.
public class BurstBenchmark {
  @Param public PoolImplementation implementation;

  @Param("2")
  public int workerCount;

  @Param("100")
  public int burstSize;

  /** A task's work, in the units of {@link Blackhole#consumeCPU}. */
  @Param("0")
  public long cpuTokenCount;

  @Param("false")
  public boolean isBounded;

  private PoolImplementation.RunningPool pool;

  /** For JMH. */
  public BurstBenchmark() {}

  @Setup
  public void startPool() throws Exception {
    pool = implementation.startPool(workerCount, isBounded);
  }

  @TearDown
  public void stopPool() throws Exception {
    pool.shutdownAction().close();
  }

  @Benchmark
  public void execute() throws InterruptedException {
    var remainingTasks = new CountDownLatch(burstSize);
    Runnable task =
        () -> {
          consumeCpu();
          remainingTasks.countDown();
        };
    for (int i = 0; i < burstSize; i++) {
      pool.executor().execute(task);
    }
    remainingTasks.await();
  }

  @Benchmark
  public void submit() throws InterruptedException, ExecutionException {
    Runnable task = this::consumeCpu;
    var futures = new Future<?>[burstSize];
    for (int i = 0; i < burstSize; i++) {
      futures[i] = pool.submit(task);
    }
    // In reverse order, so that the submitter blocks about once and not once per task.
    for (int i = burstSize - 1; i >= 0; i--) {
      futures[i].get();
    }
  }

  private void consumeCpu() {
    if (cpuTokenCount > 0) {
      Blackhole.consumeCPU(cpuTokenCount);
    }
  }
}
