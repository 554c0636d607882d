package dev.poolcheck.benchmarks.detection;

import dev.poolcheck.audit.run.TempDirectory;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Measures how soon the explorer, Fray and Lincheck find each bug, each in a separate JVM. */
@Command(name = "benchmarks/run detection", mixinStandardHelpOptions = true)
public final class DetectionBenchmark implements Callable<Integer> {
  @Option(names = "--seeds", description = "The number of searches per bug. Default: 21.")
  private int seedCount = 21;

  @Option(
      names = "--fray",
      description = "Fray's scheduler: ${COMPLETION-CANDIDATES}. Default: POS.")
  private FrayScheduler frayScheduler = FrayScheduler.POS;

  @Option(names = "--jvm-arg", description = "An extra flag for every tool's JVM.")
  private List<String> jvmArgs = new ArrayList<>();

  @Option(names = "--no-lincheck", description = "Skips Lincheck, the slowest tool.")
  private boolean skipsLincheck;

  @Parameters(paramLabel = "BUG", description = "Default: every schedule-dependent bug.")
  private List<String> bugIds = new ArrayList<>();

  private DetectionBenchmark() {}

  public static void main(String[] args) {
    System.exit(
        new CommandLine(new DetectionBenchmark())
            .setCaseInsensitiveEnumValuesAllowed(true)
            .execute(args));
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    List<String> knownIds = BenchmarkBug.getAllBugs().stream().map(BenchmarkBug::id).toList();
    if (seedCount < 1 || !knownIds.containsAll(bugIds)) {
      System.err.println(
          "--seeds must be positive and each BUG must be known: seeds=%d, bugs=%s, knownBugs=%s"
              .formatted(seedCount, bugIds, knownIds));
      return 2;
    }
    try (var tempDirectory = new TempDirectory()) {
      var commands = new ToolCommandBuilder(tempDirectory.getPath(), jvmArgs);
      if (bugIds.isEmpty()
          && !ToolProcessRunner.run(commands.buildExplorerCommand(), bugIds::add)) {
        throw new IOException("the explorer timed out while listing the schedule-dependent bugs");
      }
      compareTools(
          commands.buildExplorerCommand(),
          commands.buildFrayCommand(frayScheduler),
          commands.buildLincheckCommand());
    }
    return 0;
  }

  private void compareTools(
      List<String> explorerCommand, List<String> frayCommand, List<String> lincheckCommand)
      throws IOException, InterruptedException {
    System.out.printf(
        "| Bug | Explorer: %1$s | Fray: %1$s | Lincheck: %1$s | Ratio |%n",
        ToolResults.COLUMN_HEADERS);
    System.out.println("|---".repeat(14) + "|");
    List<Double> ratios = new ArrayList<>();
    List<String> explorerOnlyIds = new ArrayList<>();
    List<String> frayOnlyIds = new ArrayList<>();
    for (String bugId : bugIds) {
      ToolResults explorerResults = measureTool(explorerCommand, bugId);
      ToolResults frayResults = measureTool(frayCommand, bugId);
      boolean isFoundByBoth =
          Double.isFinite(explorerResults.getMedianMillis() + frayResults.getMedianMillis());
      double ratio = frayResults.getMedianMillis() / explorerResults.getMedianMillis();
      if (isFoundByBoth) {
        ratios.add(ratio);
      } else if (Double.isFinite(explorerResults.getMedianMillis())) {
        explorerOnlyIds.add(bugId);
      } else if (Double.isFinite(frayResults.getMedianMillis())) {
        frayOnlyIds.add(bugId);
      }
      System.out.printf(
          "| %s | %s | %s | %s | %s |%n",
          bugId,
          explorerResults.toTableCells(),
          frayResults.toTableCells(),
          skipsLincheck ? "| | |" : measureTool(lincheckCommand, bugId).toTableCells(),
          isFoundByBoth ? String.format(Locale.US, "%.1f", ratio) : "");
    }
    System.out.printf(
        "%nBoth find %d of %d. Only the explorer: %s. Only Fray: %s.%n",
        ratios.size(), bugIds.size(), explorerOnlyIds, frayOnlyIds);
    double meanLogRatio = ratios.stream().mapToDouble(Math::log).average().orElse(Double.NaN);
    System.out.printf(Locale.US, "ratio=%.2f%n", Math.exp(meanLogRatio));
  }

  private ToolResults measureTool(List<String> toolCommand, String bugId)
      throws IOException, InterruptedException {
    List<SearchResult> results = new ArrayList<>();
    long startNanos = System.nanoTime();
    boolean hasExited =
        ToolProcessRunner.run(
            Stream.concat(toolCommand.stream(), Stream.of(bugId, Integer.toString(seedCount)))
                .toList(),
            line -> {
              SearchResult reported = SearchResult.parse(line);
              long elapsedNanos =
                  results.isEmpty() ? System.nanoTime() - startNanos : reported.elapsedNanos();
              results.add(
                  new SearchResult(reported.isFound(), reported.scheduleCount(), elapsedNanos));
            });
    return new ToolResults(results, !hasExited);
  }
}
