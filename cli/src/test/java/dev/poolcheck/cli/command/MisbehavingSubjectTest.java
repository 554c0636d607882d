package dev.poolcheck.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcheck.audit.results.Finding;
import dev.poolcheck.audit.results.ResultFiles;
import dev.poolcheck.audit.results.Results;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A subject that hangs or crashes its JVM cannot pass, and the results are still written. */
class MisbehavingSubjectTest {
  @TempDir Path outputDirectory;

  private CommandResult runAudit(String body) {
    return runAudit(body, "6s");
  }

  private CommandResult runAudit(String body, String budget) {
    return CommandResult.execute(
        "audit",
        "--expr",
        "(Executor) task -> { " + body + " }",
        "--engine",
        "explorer",
        "--seed",
        1,
        "--budget",
        budget,
        "--out",
        outputDirectory);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      while (true) {}                            | no-busy-wait
      new Semaphore(0).acquireUninterruptibly(); | no-deadlock
      """)
  void nonReturningCallIsFinding(String body, String rule) throws IOException {
    CommandResult run = runAudit(body);

    assertThat(run.exitCode()).as(run.toString()).isEqualTo(1);
    assertThat(ResultFiles.readResults(outputDirectory).findings())
        .extracting(Finding::rule)
        .contains(rule);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      while (true) new Thread(new Semaphore(0)::acquireUninterruptibly).start();     | maxThreadCount=2000
      var all = new java.util.ArrayList<>(); while (true) all.add(new long[1 << 22]); | OutOfMemoryError
      try { var f = Class.forName("sun.misc.Unsafe").getDeclaredField("theUnsafe"); f.setAccessible(true); ((sun.misc.Unsafe) f.get(null)).putAddress(0, 0); } catch (Exception e) {} | SIGSEGV
      for (int i = 0; i < 100; i++) System.out.print("x".repeat(1 << 20)); task.run(); | 64 MiB
      """)
  void jvmCrashOrResourceExhaustionIsEngineFailure(String body, String cause) throws IOException {
    CommandResult run = runAudit(body);

    assertThat(run.exitCode()).as(run.toString()).isEqualTo(3);
    assertThat(ResultFiles.readResults(outputDirectory).run().failures())
        .anyMatch(failure -> failure.message().contains(cause));
  }

  @Test
  void auditContinuesAfterScenarioExitsJvm() throws IOException {
    CommandResult run =
        runAudit(
            "try { task.run(); task.run(); } catch (RuntimeException e) { System.exit(0); }",
            "15s");

    Results results = ResultFiles.readResults(outputDirectory);
    assertThat(results.findings())
        .as(run.toString())
        .extracting(Finding::rule)
        .contains("task-runs-once");
    assertThat(results.run().failures())
        .anyMatch(failure -> failure.message().contains("exited with code 0"));
  }
}
