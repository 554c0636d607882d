package dev.poolcheck.benchmarks.waits;

import dev.poolcheck.audit.results.CheckResult;
import dev.poolcheck.audit.results.ResultFiles;
import dev.poolcheck.audit.run.TempDirectory;
import dev.poolcheck.benchmarks.Medians;
import dev.poolcheck.flaws.PoolDesign;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Compares an audit's trial count on one CPU (one forked JVM) and on two CPUs. */
public final class CpuScalingBenchmark {
  /** One-CPU and two-CPU runs alternate, because the speed of a shared machine drifts. */
  private static final int PAIR_COUNT = 3;

  private CpuScalingBenchmark() {}

  /** Takes two CPU ids. */
  public static void main(String[] args) throws IOException, InterruptedException {
    CommandLauncher.DEFAULT_LAUNCHER.run(0, "--version"); // Builds the checkout if needed.
    System.out.println("| One forked JVM | Two forked JVMs | Ratio |\n|---|---|---|");
    double[] ratios = new double[PAIR_COUNT];
    for (int pair = 0; pair < PAIR_COUNT; pair++) {
      long oneCpuTrialCount = measureTrialCount(args[0], pair);
      long twoCpuTrialCount = measureTrialCount(args[0] + "," + args[1], pair);
      ratios[pair] = (double) twoCpuTrialCount / oneCpuTrialCount;
      System.out.printf(
          Locale.US, "| %,d | %,d | %.2f |%n", oneCpuTrialCount, twoCpuTrialCount, ratios[pair]);
    }
    System.out.printf(
        Locale.US, "ratio=%.2f%n", Medians.findMedian(Arrays.stream(ratios)).orElseThrow());
  }

  private static long measureTrialCount(String cpus, int seed)
      throws IOException, InterruptedException {
    try (var outputDirectory = new TempDirectory()) {
      new CommandLauncher(List.of("taskset", "-c", cpus))
          .run(
              0,
              "audit",
              PoolDesign.CONTROL_WORD.getRepairedSubject(),
              "--engine=explorer",
              "--budget=30s",
              "--seed=" + seed,
              "--out=" + outputDirectory.getPath());
      return ResultFiles.readResults(outputDirectory.getPath()).checks().stream()
          .mapToLong(CheckResult::trials)
          .max()
          .orElseThrow();
    }
  }
}
