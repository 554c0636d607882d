package dev.poolcheck.benchmarks.waits;

import dev.poolcheck.audit.run.TempDirectory;
import dev.poolcheck.flaws.VariantKind;
import dev.poolcheck.stress.Launch;
import dev.poolcheck.stress.engine.BundledTestList;
import dev.poolcheck.stress.pools.FlawStressTest;
import dev.poolcheck.stress.pools.FlawStressTestResult;
import dev.poolcheck.stress.pools.FlawStressTestRunner;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/**
 * Times the flawed jcstress tests with poolcheck's options and with jcstress's {@code -m quick}.
 */
public final class JcstressQuickModeBenchmark {
  /** One test can take minutes, so the ratio is a lower bound. */
  private static final Duration TEST_TIMEOUT = Duration.ofSeconds(30);

  /**
   * Times since the test's start. {@code detectionSeconds} is 0 if no forbidden outcome occurred.
   */
  private record QuickModeResult(double detectionSeconds, double elapsedSeconds) {}

  private JcstressQuickModeBenchmark() {}

  public static void main(String[] args) throws Exception {
    List<FlawStressTest> tests =
        FlawStressTestRunner.getAllTests().stream()
            .filter(test -> test.variantKind() == VariantKind.FLAWED)
            .toList();
    List<FlawStressTestResult> results = new ArrayList<>();
    try (var tempDirectory = new TempDirectory()) {
      Launch launch =
          Launch.of(tempDirectory.getPath(), FlawStressTestRunner.getDefaultBudget(tests));
      double poolcheckSeconds =
          Stopwatch.measureSeconds(
              runNumber -> results.addAll(FlawStressTestRunner.runTests(tests, launch)), 1);
      double quickModeSeconds = 0;
      Path logFile = tempDirectory.getPath().resolve("quick.log");
      System.out.println(
          "| Flaw | Ours | `-m quick`: first seen, s | Ended, s |\n|---|---|---|---|");
      for (FlawStressTestResult result : results) {
        if (!result.isAsExpected()) {
          throw new IllegalStateException(
              "poolcheck's options did not expose the flaw: result=" + result);
        }
        QuickModeResult quickMode = runQuickMode(result.test(), logFile);
        quickModeSeconds += quickMode.elapsedSeconds();
        System.out.printf(
            Locale.US,
            "| %s | %,d of %,d | %s | %s%.0f |%n",
            result.test().flawId(),
            result.forbiddenCount(),
            result.sampleCount(),
            quickMode.detectionSeconds() > 0
                ? String.format(Locale.US, "%.0f", quickMode.detectionSeconds())
                : "Not seen",
            quickMode.elapsedSeconds() < TEST_TIMEOUT.toSeconds() ? "" : "over ",
            quickMode.elapsedSeconds());
      }
      System.out.printf(
          Locale.US, "| All | %.1f s | | %.0f |%n", poolcheckSeconds, quickModeSeconds);
      System.out.printf(Locale.US, "ratio=%.1f%n", quickModeSeconds / poolcheckSeconds);
    }
  }

  /**
   * Runs in the directory of {@code logFile}, because jcstress writes reports to its working
   * directory.
   */
  private static QuickModeResult runQuickMode(FlawStressTest test, Path logFile)
      throws IOException, InterruptedException {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String classPath =
        Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
            .map(entry -> Path.of(entry).toAbsolutePath().toString())
            .collect(Collectors.joining(File.pathSeparator));
    Process jcstress =
        new ProcessBuilder(
                java,
                "-cp",
                BundledTestList.writeClassPathEntry(logFile.toFile().getParentFile().toPath())
                    + File.pathSeparator
                    + classPath,
                "org.openjdk.jcstress.Main",
                "-m",
                "quick",
                "-t",
                test.name())
            .directory(logFile.toFile().getParentFile())
            .redirectErrorStream(true)
            .redirectOutput(logFile.toFile())
            .start();
    try {
      long startNanos = System.nanoTime();
      double detectionSeconds = 0;
      double elapsedSeconds = 0;
      for (boolean hasExited = false; !hasExited && elapsedSeconds < TEST_TIMEOUT.toSeconds(); ) {
        hasExited = jcstress.waitFor(250, TimeUnit.MILLISECONDS);
        elapsedSeconds = (System.nanoTime() - startNanos) / 1e9;
        if (detectionSeconds == 0 && Files.readString(logFile).contains("[FAILED]")) {
          detectionSeconds = elapsedSeconds;
        }
      }
      if (!Files.readString(logFile).contains("planned")) {
        throw new IOException("jcstress ran no test:\n" + Files.readString(logFile));
      }
      return new QuickModeResult(detectionSeconds, elapsedSeconds);
    } finally {
      List<ProcessHandle> forks = jcstress.descendants().toList();
      jcstress.destroyForcibly().waitFor();
      forks.forEach(ProcessHandle::destroyForcibly);
    }
  }
}
