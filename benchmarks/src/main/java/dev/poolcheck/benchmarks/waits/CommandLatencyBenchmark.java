package dev.poolcheck.benchmarks.waits;

import static dev.poolcheck.audit.results.ExitCode.CLEAN;
import static dev.poolcheck.audit.results.ExitCode.FINDING;
import static dev.poolcheck.benchmarks.waits.CommandLauncher.DEFAULT_LAUNCHER;
import static dev.poolcheck.benchmarks.waits.Stopwatch.printMedianSeconds;

import dev.poolcheck.audit.results.Finding;
import dev.poolcheck.audit.results.ResultFiles;
import dev.poolcheck.audit.results.Results;
import dev.poolcheck.audit.results.RunOutcome;
import dev.poolcheck.audit.run.TempDirectory;
import dev.poolcheck.flaws.repaired.CountingSubject;
import dev.poolcheck.junit.PoolCheck;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Measures the wall-clock time of the commands and of the JUnit kit. */
public final class CommandLatencyBenchmark {
  private static final String FIXED_POOL_OPTION =
      "--expr=Executors.newFixedThreadPool(max, threads)";
  private static final String TOMCAT_OPTION =
      "--dep=org.apache.tomcat.embed:tomcat-embed-core:11.0.29";
  private static final String NETTY_OPTION = "--dep=io.netty:netty-common:4.2.21.Final";
  private static final String NETTY_SUBJECT = "examples/subjects/NettyLoop.java";

  private final Path tempDirectory;
  private final String outputOption;

  private CommandLatencyBenchmark(Path tempDirectory) {
    this.tempDirectory = tempDirectory;
    outputOption = "--out=" + tempDirectory.resolve("out");
  }

  public static void main(String[] args) throws Exception {
    DEFAULT_LAUNCHER.run(CLEAN, "--version"); // Builds the checkout if needed.
    System.out.println("| Wait | Median seconds | Runs |\n|---|---|---|");
    try (var tempDirectory = new TempDirectory()) {
      var benchmark = new CommandLatencyBenchmark(tempDirectory.getPath());
      printMedianSeconds("`--help`", 5, runNumber -> DEFAULT_LAUNCHER.run(CLEAN, "--help"));
      benchmark.measureFirstFindings();
      ShrinkBenchmark.printMedianShrinkTime(8);
      ShrinkBenchmark.printMedianShrinkTime(80);
      benchmark.measureAuditAndDependentCommands();
      printMedianSeconds(
          "The JUnit kit, with its budget of 20 s", 1, runNumber -> benchmark.runJUnitKit());
      printMedianSeconds(
          "`catalog`",
          1,
          runNumber -> DEFAULT_LAUNCHER.run(CLEAN, "catalog", "--seed=1", benchmark.outputOption));
    }
  }

  private void runJUnitKit() throws Exception {
    Path directory = tempDirectory.resolve("kit");
    long testCount = PoolCheck.of(CountingSubject.class).out(directory).rules().count();
    if (testCount == 0
        || new RunOutcome(ResultFiles.readResults(directory)).getExitCode() != CLEAN) {
      throw new IllegalStateException(
          "the JUnit kit did not pass a correct pool: testCount=" + testCount);
    }
  }

  private void measureFirstFindings() throws Exception {
    measureFirstFinding("`--expr` with the JDK's pool", FIXED_POOL_OPTION);
    measureFirstFinding("Netty's loop, with `--dep`", NETTY_SUBJECT, NETTY_OPTION);
    measureFirstFinding(
        "Tomcat's pool, with `--dep`", "examples/subjects/TomcatPool.java", TOMCAT_OPTION);
  }

  private void measureFirstFinding(String label, String... subjectArguments) throws Exception {
    printMedianSeconds(
        "The first finding of a cold audit: " + label,
        3,
        runNumber ->
            DEFAULT_LAUNCHER.runToFirstFinding(
                Stream.concat(
                        Stream.of("audit", "--seed=" + runNumber, outputOption),
                        Stream.of(subjectArguments))
                    .toArray()));
  }

  private void measureAuditAndDependentCommands() throws Exception {
    Path directory = tempDirectory.resolve("audit");
    printMedianSeconds(
        "A whole audit of Netty's loop, with a budget of 30 s",
        1,
        runNumber ->
            DEFAULT_LAUNCHER.run(
                FINDING,
                "audit",
                NETTY_SUBJECT,
                NETTY_OPTION,
                "--seed=1",
                "--budget=30s",
                "--out",
                directory));
    Results audit = ResultFiles.readResults(directory);
    Finding mostFrequent =
        audit.findings().stream()
            .max(
                Comparator.comparingLong(
                    finding ->
                        finding.realThreads() == null ? 0 : finding.realThreads().violations()))
            .orElseThrow();
    Path file = directory.resolve(mostFrequent.file());
    printMedianSeconds(
        "`replay` of one of its findings",
        3,
        runNumber -> DEFAULT_LAUNCHER.run(FINDING, "replay", file));
    printMedianSeconds(
        "That finding on real threads alone, with `--scenario`",
        3,
        runNumber ->
            DEFAULT_LAUNCHER.run(
                FINDING,
                "audit",
                NETTY_SUBJECT,
                NETTY_OPTION,
                "--engine=jcstress",
                "--scenario",
                file,
                outputOption));
    var inputGenerator = new MergeInputGenerator(audit);
    measureMerge("10 shards", inputGenerator.writeShards(10, tempDirectory.resolve("ten")));
    measureMerge("100 shards", inputGenerator.writeShards(100, tempDirectory.resolve("hundred")));
    measureMerge(
        "100 findings", List.of(inputGenerator.writeFindings(100, tempDirectory.resolve("some"))));
    measureMerge(
        "1,000 findings",
        List.of(inputGenerator.writeFindings(1000, tempDirectory.resolve("many"))));
  }

  private void measureMerge(String label, List<Path> directories) throws Exception {
    Object[] arguments =
        Stream.concat(Stream.of("merge", outputOption), directories.stream()).toArray();
    printMedianSeconds(
        "`merge` and every report: " + label,
        3,
        runNumber -> DEFAULT_LAUNCHER.run(FINDING, arguments));
  }
}
