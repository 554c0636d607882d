package dev.poolcheck.benchmarks.waits;

import dev.poolcheck.benchmarks.Medians;
import java.util.Arrays;
import java.util.Locale;

/** Times an action, and prints the result as a table row. */
final class Stopwatch {
  /** An action to time. {@code runNumber} starts at 1 and can serve as a seed. */
  interface TimedAction {
    void run(int runNumber) throws Exception;
  }

  private Stopwatch() {}

  static double measureSeconds(TimedAction action, int runNumber) throws Exception {
    long startNanos = System.nanoTime();
    action.run(runNumber);
    return (System.nanoTime() - startNanos) / 1e9;
  }

  static void printMedianSeconds(String label, int runCount, TimedAction action) throws Exception {
    double[] elapsedSeconds = new double[runCount];
    for (int runNumber = 1; runNumber <= runCount; runNumber++) {
      elapsedSeconds[runNumber - 1] = measureSeconds(action, runNumber);
    }
    double medianSeconds = Medians.findMedian(Arrays.stream(elapsedSeconds)).orElseThrow();
    System.out.printf(Locale.US, "| %s | %.2f | %d |%n", label, medianSeconds, runCount);
  }
}
