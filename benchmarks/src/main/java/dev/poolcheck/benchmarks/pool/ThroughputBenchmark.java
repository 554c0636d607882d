package dev.poolcheck.benchmarks.pool;

import static java.util.stream.Collectors.joining;

import com.google.errorprone.annotations.FormatMethod;
import dev.poolcheck.benchmarks.Medians;
import dev.poolcheck.benchmarks.pool.ThroughputRunner.Score;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import org.openjdk.jmh.runner.RunnerException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/**
 * Measures all implementations on one workload before the next, so that drift in machine speed
 * affects them equally.
 */
@Command(name = "benchmarks/run pool", mixinStandardHelpOptions = true)
public final class ThroughputBenchmark implements Callable<Integer> {
  private static final List<PoolImplementation> IMPLEMENTATIONS =
      List.of(PoolImplementation.values());

  @Option(names = "--cells", description = "Only workloads whose label contains this text.")
  private String labelFilter = "";

  @Option(names = "--millis", description = "The duration of an iteration. Default: 300.")
  private int iterationMillis = 300;

  @Option(names = "--rounds", description = "JVMs per pool; the median is used. Default: 1.")
  private int roundCount = 1;

  private ThroughputBenchmark() {}

  public static void main(String[] args) {
    System.exit(new CommandLine(new ThroughputBenchmark()).execute(args));
  }

  @Override
  public Integer call() throws Exception {
    List<Workload> workloads =
        Workload.getAllWorkloads().stream()
            .filter(workload -> workload.getLabel().contains(labelFilter))
            .toList();
    if (workloads.isEmpty() || iterationMillis < 1 || roundCount < 1) {
      System.err.printf(
          "--millis and --rounds must be positive, and --cells must match a label below:"
              + " millis=%d, rounds=%d, cells=%s%n",
          iterationMillis, roundCount, labelFilter);
      Workload.getAllWorkloads()
          .forEach(workload -> System.err.println("  " + workload.getLabel()));
      return 2;
    }
    ThroughputComparison comparison = measureWorkloads(workloads);
    printCosts(comparison);
    printLine(
        "%nBehind ThreadPoolExecutor: %s",
        comparison.findSlowerWorkloads().stream().map(Workload::getLabel).toList());
    printLine("ratio=%.2f", comparison.getMeanSpeedup(PoolImplementation::isThreadPoolExecutor));
    return 0;
  }

  private ThroughputComparison measureWorkloads(List<Workload> workloads) throws Exception {
    var runner = ThroughputRunner.createCalibrated(Duration.ofMillis(iterationMillis));
    var comparison = new ThroughputComparison(new LinkedHashMap<>());
    String names = IMPLEMENTATIONS.stream().map(PoolImplementation::name).collect(joining(" | "));
    printLine("| Thousand tasks a second | %s | Over the best JDK |", names);
    printLine("%s|", "|---".repeat(IMPLEMENTATIONS.size() + 2));
    for (Workload workload : workloads) {
      Map<PoolImplementation, Score> row = measureWorkload(runner, workload);
      comparison.scores().put(workload, row);
      printLine(
          "| %s | %s | %.2f |",
          workload.getLabel(),
          row.values().stream().map(ThroughputBenchmark::formatThroughput).collect(joining(" | ")),
          comparison.getSpeedup(workload, PoolImplementation::isThreadPoolExecutor));
    }
    return comparison;
  }

  private Map<PoolImplementation, Score> measureWorkload(ThroughputRunner runner, Workload workload)
      throws RunnerException {
    Map<PoolImplementation, List<Score>> scores = new EnumMap<>(PoolImplementation.class);
    for (int round = 0; round < roundCount; round++) {
      for (PoolImplementation implementation : IMPLEMENTATIONS) {
        scores
            .computeIfAbsent(implementation, unused -> new ArrayList<>())
            .add(runner.measureScore(implementation, workload));
      }
    }
    Map<PoolImplementation, Score> medians = new EnumMap<>(PoolImplementation.class);
    scores.forEach(
        (implementation, roundScores) ->
            medians.put(
                implementation,
                Medians.findMedian(
                        roundScores.stream(), Comparator.comparingDouble(Score::tasksPerSecond))
                    .orElseThrow()));
    return medians;
  }

  private void printCosts(ThroughputComparison comparison) throws Exception {
    printLine(
        "%n| Pool | WorkerPool's lead | Bytes, execute | Bytes, submit | CPU us a task"
            + " | p99 hand-off us | Idle CPU us a second |%n%s|",
        "|---".repeat(7));
    for (PoolImplementation implementation : IMPLEMENTATIONS) {
      LowLoadBenchmark lowLoad =
          LowLoadBenchmark.measurePool(implementation, Duration.ofMillis(10L * iterationMillis));
      printLine(
          "| %s | %.2f | %.0f | %.0f | %.1f | %.0f | %.0f |",
          implementation,
          comparison.getMeanSpeedup(implementation::equals),
          comparison.getMedianBytesPerTask(implementation, "execute"),
          comparison.getMedianBytesPerTask(implementation, "submit"),
          lowLoad.cpuMicrosPerTask(),
          lowLoad.p99Micros(),
          lowLoad.idleCpuMicrosPerSecond());
    }
  }

  private static String formatThroughput(Score score) {
    return String.format(
        Locale.US, "%,.0f (%,.0f)", score.tasksPerSecond() / 1e3, score.deviation() / 1e3);
  }

  @FormatMethod
  private static void printLine(String format, Object... values) {
    System.out.println(String.format(Locale.US, format, values));
  }
}
