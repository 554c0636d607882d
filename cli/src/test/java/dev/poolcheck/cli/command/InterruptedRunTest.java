package dev.poolcheck.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcheck.audit.results.Finding;
import dev.poolcheck.audit.results.ResultFiles;
import dev.poolcheck.audit.results.ResultFixtures;
import dev.poolcheck.audit.results.Results;
import dev.poolcheck.audit.run.ResultWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs the command in a separate process, and stops it with a signal or a write error. */
@DisabledOnOs(OS.WINDOWS)
class InterruptedRunTest {
  private static final Duration EXIT_TIMEOUT = Duration.ofMinutes(2);
  private static final String TASK_DROPPING_EXPRESSION = "--expr=(Executor) task -> {}";

  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource({"TERM, explorer", "KILL, explorer", "KILL, jcstress"})
  void signalLeavesFindingsOnDiskAndNoForkedJvm(String signal, String engine) throws Exception {
    signalAuditAndAssertCleanup(List.of(), signal, engine);
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void sigintLeavesFindingsOnDiskAndNoForkedJvm() throws Exception {
    // A background build inherits SIGINT as ignored.
    signalAuditAndAssertCleanup(List.of("env", "--default-signal=INT"), "INT", "explorer");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void readOnlyOutputDirectoryIsNamedInError() {
    // Unlike directory permissions, /proc is read-only for root too.
    CommandResult run =
        CommandResult.execute("audit", TASK_DROPPING_EXPRESSION, "--out=/proc/self");

    assertThat(run.exitCode()).isEqualTo(2);
    assertThat(run.err()).contains("cannot write to --out /proc/self");
  }

  private void signalAuditAndAssertCleanup(List<String> prefix, String signal, String engine)
      throws Exception {
    Path outputDirectory = directory.resolve("out");
    Process run =
        startCommand(
            prefix,
            "audit",
            TASK_DROPPING_EXPRESSION,
            "--engine=" + engine,
            "--budget=2m",
            "--out=" + outputDirectory);
    assertThat(run.inputReader().lines().anyMatch(line -> line.startsWith("### "))).isTrue();
    assertThat(
            CommandResult.execute("audit", TASK_DROPPING_EXPRESSION, "--out", outputDirectory)
                .err())
        .contains("another run is writing");
    List<ProcessHandle> forkedJvms = waitForForkedJvms(run);

    new ProcessBuilder("sh", "-c", "kill -" + signal + " " + run.pid()).start().waitFor();

    assertThat(run.onExit()).succeedsWithin(EXIT_TIMEOUT);
    assertThat(run.exitValue()).isNotZero();
    assertThat(forkedJvms)
        .isNotEmpty()
        .allSatisfy(forkedJvm -> assertThat(forkedJvm.onExit()).succeedsWithin(EXIT_TIMEOUT));
    Results results = ResultFiles.readResults(outputDirectory);
    assertThat(results.run().complete()).isFalse();
    assertThat(results.findings()).isNotEmpty();
    for (Finding finding : results.findings()) {
      assertThat(ResultFiles.readFinding(outputDirectory.resolve(finding.file())).finding().rule())
          .isEqualTo(finding.rule());
    }
  }

  @Test
  void failedWriteIsNamedInErrorAndLeavesNoTempFile() throws Exception {
    Path shard = directory.resolve("shard");
    Path outputDirectory = directory.resolve("out");
    ResultWriter.writeResults(ResultFixtures.createAuditResults(), shard);
    // A limit on the size of files fails a write as a full disk does, and needs no mount.
    List<String> sizeLimitPrefix = List.of("sh", "-c", "ulimit -f 1; exec \"$@\"", "sh");

    Process merge =
        startCommand(sizeLimitPrefix, "merge", shard.toString(), "--out=" + outputDirectory);

    assertThat(new String(merge.getInputStream().readAllBytes(), UTF_8))
        .startsWith("poolcheck: cannot write " + outputDirectory)
        .hasLineCount(1);
    assertThat(merge.waitFor()).isEqualTo(3);
    assertThat(outputDirectory).isDirectoryNotContaining("glob:**.tmp");
  }

  /** No forked JVM exists between two launches of jcstress. Returns none if {@code run} exits. */
  private static List<ProcessHandle> waitForForkedJvms(Process run) throws InterruptedException {
    List<ProcessHandle> forkedJvms = run.descendants().toList();
    while (forkedJvms.isEmpty() && !run.waitFor(50, TimeUnit.MILLISECONDS)) {
      forkedJvms = run.descendants().toList();
    }
    return forkedJvms;
  }

  private Process startCommand(List<String> prefix, String... arguments) throws IOException {
    List<String> command = new ArrayList<>(prefix);
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    // A killed run cannot remove its temp directory.
    command.add("-Djava.io.tmpdir=" + directory);
    command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:-UsePerfData"));
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()));
    command.addAll(List.of(arguments));
    return new ProcessBuilder(command).redirectErrorStream(true).start();
  }
}
