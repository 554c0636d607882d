package dev.poolcheck.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcheck.audit.results.Finding;
import dev.poolcheck.audit.results.FlawResult;
import dev.poolcheck.audit.results.ResultFiles;
import dev.poolcheck.audit.results.Results;
import dev.poolcheck.audit.results.Verdict;
import dev.poolcheck.cli.catalog.ReportPublisher;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EndToEndTest {
  /** The source of a pool, with a placeholder for a statement at the start of {@code execute}. */
  private static final String SUBJECT =
      """
      import java.util.concurrent.*;
      public class Mine implements dev.poolcheck.Subject {
        public Executor create(dev.poolcheck.Settings settings) {
          return new ThreadPoolExecutor(1, 1, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>()) {
            @Override public void execute(Runnable task) {
              %s
              super.execute(task);
            }
          };
        }
      }
      """;

  @TempDir Path directory;

  @Test
  void catalogFindsFlawAndPublishedFindingReplays() throws IOException {
    Path outputDirectory = directory.resolve("a run");

    CommandResult catalog =
        CommandResult.execute(
            "catalog", "cnt-03", "--engine", "explorer", "--seed", -7, "--out", outputDirectory);

    assertThat(catalog.exitCode()).as(catalog.toString()).isZero();
    Results results = ResultFiles.readResults(outputDirectory);
    assertThat(results.run().complete()).isTrue();
    assertThat(results.flaws())
        .containsExactly(new FlawResult("CNT-03", Verdict.VIOLATED, Verdict.HELD, Verdict.HELD));
    assertThat(outputDirectory.resolve("REPORT.md"))
        .content()
        .contains("CNT-03", "CountingPool.java:");

    Path published = Files.createDirectories(directory.resolve("docs/report/findings"));
    Path stale = Files.createFile(published.resolve("gone.json"));
    ReportPublisher.publishReport(results, directory);

    assertThat(stale).doesNotExist();
    assertThat(directory.resolve("REPORT.md"))
        .content()
        .contains("./poolcheck replay docs/report/findings/cnt-03.json");

    CommandResult replay = CommandResult.execute("replay", published.resolve("cnt-03.json"));

    assertThat(replay.exitCode()).as(replay.toString()).isEqualTo(1);
    assertThat(replay.err()).contains("The schedule is the same").doesNotContain("differs");
    assertThat(replay.out()).contains("never-below-core");
  }

  @Test
  void auditFindsBugAndScenarioOptionConfirmsFix() throws IOException {
    Path source =
        Files.writeString(
            directory.resolve("My pool.java"), SUBJECT.formatted("if (isShutdown()) return;"));
    Path outputDirectory = directory.resolve("out");

    CommandResult buggy =
        runAudit(source, outputDirectory, "--rule", "rejects-after-shutdown", "--budget", "8s");

    assertThat(buggy.exitCode()).as(buggy.toString()).isEqualTo(1);
    Finding finding = ResultFiles.readResults(outputDirectory).findings().get(0);
    assertThat(finding.rule()).isEqualTo("rejects-after-shutdown");
    assertThat(finding.diagnosis().inheritedFlaw()).isNull();

    Files.writeString(source, SUBJECT.formatted(""));
    Path file = outputDirectory.resolve(finding.file());
    CommandResult fixed =
        runAudit(
            source,
            outputDirectory,
            "--rule",
            finding.rule(),
            "--budget",
            "5s",
            "--scenario",
            file);

    assertThat(fixed.exitCode()).as(fixed.toString()).isZero();
    assertThat(fixed.err()).contains("did not violate rejects-after-shutdown in ");
    assertThat(ResultFiles.readResults(outputDirectory).checks())
        .extracting(check -> check.verdict())
        .containsExactly(Verdict.HELD);

    assertThat(runAudit(source, outputDirectory, "--rule", "no-deadlock", "--scenario", file).err())
        .contains("--rule excludes rejects-after-shutdown");

    CommandResult untested =
        runAudit(
            "--expr=(Executor) task -> new Thread(task).start()",
            directory.resolve("other"),
            "--budget=2s",
            "--trait=shares-threads",
            "--scenario",
            file);

    assertThat(untested.exitCode()).as(untested.toString()).isEqualTo(3);
    assertThat(untested.err())
        .contains("rejects-after-shutdown, which the finding is about, was not tested");

    CommandResult replay = CommandResult.execute("replay", file);

    assertThat(replay.exitCode()).as(replay.toString()).isZero();
    assertThat(replay.err()).contains("The code differs", "My pool.java", "--scenario");
  }

  @Test
  void bugInEveryTrialDoesNotMaskSecondBug() throws IOException {
    // Each submit throws after it has started the task, and nothing limits the threads.
    String pool =
        "(Executor) task -> { new Thread(task).start(); throw new IllegalStateException(\"\" + max); }";

    CommandResult run =
        runAudit(
            "--expr=" + pool, directory, "--rule=no-internal-crash,never-above-max", "--budget=8s");

    assertThat(ResultFiles.readResults(directory).findings())
        .as(run.toString())
        .extracting(Finding::rule)
        .containsExactlyInAnyOrder("no-internal-crash", "never-above-max");
  }

  @Test
  void auditRacesClientsWithHardCodedTimeout() throws IOException {
    // The worker exits after its timeout without rechecking the queue.
    String pool =
        """
        new Executor() {
          final BlockingQueue<Runnable> queue = new LinkedBlockingQueue<>();
          final Semaphore workerPermit = new Semaphore(1);
          public void execute(Runnable task) {
            queue.add(new FutureTask<>(task, null));
            if (workerPermit.tryAcquire()) new Thread(new FutureTask<>(this::work)).start();
          }
          Object work() throws InterruptedException {
            for (Runnable next; (next = queue.poll(37, TimeUnit.SECONDS)) != null; ) {
              next.run();
              Thread.interrupted();
            }
            workerPermit.release();
            return null;
          }
        }
        """;

    CommandResult run =
        runAudit("--expr=" + pool, directory, "--rule=accepted-task-runs", "--budget=6s");

    assertThat(ResultFiles.readResults(directory).findings())
        .as(run.toString())
        .anyMatch(finding -> finding.witness().scenario().contains("keep-alive=37000ms"));
  }

  @Test
  void lostAndStrandedTasksAreSeparateFindings() throws IOException {
    // After shutdown it drops an executed task, and queues a submitted one with no worker left.
    String afterShutdown =
        "if (isShutdown()) { if (task instanceof Future) getQueue().add(task); return; }";
    Path source =
        Files.writeString(directory.resolve("Mine.java"), SUBJECT.formatted(afterShutdown));

    CommandResult run = runAudit(source, directory, "--rule=accepted-task-runs", "--budget=8s");

    assertThat(ResultFiles.readResults(directory).findings())
        .as(run.toString())
        .extracting(finding -> finding.diagnosis().signature())
        .contains(
            "accepted-task-runs/task-lost/shutdown", "accepted-task-runs/task-stranded/shutdown");
  }

  @Test
  void poolWithUncontrolledThreadFallsBackToStressTest() throws IOException {
    // The JDK starts the Cleaner's thread outside the explorer's control.
    String pool = "(Executor) task -> { java.lang.ref.Cleaner.create(); task.run(); task.run(); }";

    CommandResult run =
        CommandResult.execute(
            "audit", "--expr=" + pool, "--rule=task-runs-once", "--budget=6s", "--out", directory);

    assertThat(run.err()).contains("jcstress takes over, as the pool escaped the explorer");
    assertThat(ResultFiles.readResults(directory).checks())
        .as(run.toString())
        .extracting(check -> check.engine() + " " + check.verdict())
        .containsExactly("explorer inconclusive", "jcstress violated");
    assertThat(run.exitCode()).isEqualTo(1);
  }

  @Test
  void subjectThatFailsForSomeSettingsIsBadInput() {
    String pool = "max > 2 ? null : Executors.newFixedThreadPool(max)";

    CommandResult run = runAudit("--expr=" + pool, directory, "--budget=6s");

    assertThat(run.exitCode()).as(run.toString()).isEqualTo(2);
    assertThat(run.err()).contains("create returned null", "IllegalArgumentException");
  }

  @Test
  void subjectThatReusesPoolIsBadInput() throws IOException {
    String sharedPoolSource =
        """
        import java.util.concurrent.*;
        public class Mine implements dev.poolcheck.Subject {
          static final Executor POOL = Executors.newFixedThreadPool(1);
          public Executor create(dev.poolcheck.Settings settings) { return POOL; }
        }
        """;

    CommandResult run =
        runAudit(Files.writeString(directory.resolve("Mine.java"), sharedPoolSource), directory);

    assertThat(run.exitCode()).as(run.toString()).isEqualTo(2);
    assertThat(run.err()).contains("it must create a new pool on each call");
  }

  @Test
  void subjectThatCallsSystemExitIsInconclusive() throws IOException {
    Path source =
        Files.writeString(directory.resolve("Mine.java"), SUBJECT.formatted("System.exit(0);"));

    CommandResult run = runAudit(source, directory);

    assertThat(run.exitCode()).as(run.toString()).isEqualTo(3);
    assertThat(ResultFiles.readResults(directory).checks())
        .allMatch(check -> check.verdict() == Verdict.INCONCLUSIVE);
  }

  private static CommandResult runAudit(
      Object source, Path outputDirectory, Object... extraArguments) {
    Object[] commonArguments = {
      "audit", source, "--engine", "explorer", "--seed", 1, "--out", outputDirectory
    };
    return CommandResult.execute(
        Stream.concat(Stream.of(commonArguments), Stream.of(extraArguments)).toArray());
  }
}
