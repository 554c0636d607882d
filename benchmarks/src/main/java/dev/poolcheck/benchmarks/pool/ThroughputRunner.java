package dev.poolcheck.benchmarks.pool;

import java.time.Duration;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.openjdk.jmh.infra.Blackhole;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Measures one implementation on one workload with JMH, in a forked JVM. */
record ThroughputRunner(Duration iterationTime, double tokensPerMicro) {
  private static final int WARM_UP_ITERATION_COUNT = 3;
  private static final int MEASUREMENT_ITERATION_COUNT = 5;
  private static final long CALIBRATION_TOKEN_COUNT = 20_000_000;

  /**
   * The result of one measurement.
   *
   * @param deviation the standard deviation of {@code tasksPerSecond} over the iterations
   */
  record Score(double tasksPerSecond, double deviation, double bytesPerTask) {}

  /**
   * Calibrates a fixed amount of work per task. A task that polled the clock would count the time
   * in which it was descheduled.
   */
  static ThroughputRunner createCalibrated(Duration iterationTime) {
    long nanos =
        LongStream.generate(ThroughputRunner::measureCalibrationNanos).limit(5).min().orElseThrow();
    return new ThroughputRunner(iterationTime, CALIBRATION_TOKEN_COUNT * 1e3 / nanos);
  }

  Score measureScore(PoolImplementation implementation, Workload workload) throws RunnerException {
    TimeValue time = TimeValue.milliseconds(iterationTime.toMillis());
    RunResult run =
        new Runner(
                new OptionsBuilder()
                    .include(
                        Pattern.quote(BurstBenchmark.class.getName() + "." + workload.methodName()))
                    .param("implementation", implementation.name())
                    .param("workerCount", Integer.toString(workload.workerCount()))
                    .param("burstSize", Integer.toString(workload.burstSize()))
                    .param(
                        "cpuTokenCount",
                        Long.toString(Math.round(workload.taskMicros() * tokensPerMicro)))
                    .param("isBounded", Boolean.toString(workload.isBounded()))
                    .threads(workload.submitterCount())
                    .forks(1)
                    .jvmArgs("-Xms1g", "-Xmx1g", "-Dslf4j.internal.verbosity=ERROR")
                    .warmupIterations(WARM_UP_ITERATION_COUNT)
                    .warmupTime(time)
                    .measurementIterations(MEASUREMENT_ITERATION_COUNT)
                    .measurementTime(time)
                    .addProfiler(GCProfiler.class)
                    .shouldFailOnError(true)
                    .verbosity(VerboseMode.SILENT)
                    .build())
            .runSingle();
    Result<?> burstResult = run.getPrimaryResult();
    Result<?> allocated = run.getSecondaryResults().get("gc.alloc.rate.norm");
    return new Score(
        burstResult.getScore() * workload.burstSize(),
        burstResult.getStatistics().getStandardDeviation() * workload.burstSize(),
        allocated == null ? Double.NaN : allocated.getScore() / workload.burstSize());
  }

  private static long measureCalibrationNanos() {
    long startNanos = System.nanoTime();
    Blackhole.consumeCPU(CALIBRATION_TOKEN_COUNT);
    return System.nanoTime() - startNanos;
  }
}
