package dev.poolcheck.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcheck.audit.report.Reports;
import dev.poolcheck.audit.results.Baseline;
import dev.poolcheck.audit.results.Engine;
import dev.poolcheck.audit.results.ExitCode;
import dev.poolcheck.audit.results.Finding;
import dev.poolcheck.audit.results.ResultFiles;
import dev.poolcheck.audit.results.ResultFixtures;
import dev.poolcheck.audit.results.Results;
import dev.poolcheck.audit.results.RunMetadata;
import dev.poolcheck.audit.results.RunOutcome;
import dev.poolcheck.audit.results.Verdict;
import dev.poolcheck.audit.run.CheckKey;
import dev.poolcheck.audit.run.RuleCounts;
import dev.poolcheck.contract.scenario.NamedScenarios;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A budget of one second changes no verdict that the required suite decides. */
class RequiredSuiteTest {
  @TempDir Path outputDirectory;

  @Test
  void passRunsEveryRequiredScenarioRegardlessOfBudget() throws IOException {
    CommandResult run = runAudit("dev.poolcheck.flaws.repaired.WorkerPoolSubject");

    assertThat(run.exitCode()).as(run.toString()).isZero();
    Results results = ResultFiles.readResults(outputDirectory);
    int total = results.run().requiredSuite().total();
    assertThat(total).isGreaterThanOrEqualTo(NamedScenarios.getScenariosByName().size());
    assertThat(results.checks())
        .allMatch(check -> check.verdict() == Verdict.HELD && check.trials() >= 30L * total);
    assertThat(run.out()).contains("Required suite: %d of %d scenarios.".formatted(total, total));
  }

  @Test
  void bugInLateScenarioIsFoundDespiteFrequentBug() throws IOException {
    String pool =
        """
        new ThreadPoolExecutor(1, 1, 0, TimeUnit.SECONDS, new ArrayBlockingQueue<>(queueCapacity),
            (task, pool) -> { if (!pool.isShutdown()) task.run(); throw new RejectedExecutionException(); }) {
          @Override public boolean isShutdown() { return false; }
        }""";

    CommandResult run = runAudit("--expr=" + pool);

    assertThat(run.exitCode()).as(run.toString()).isEqualTo(1);
    assertThat(ResultFiles.readResults(outputDirectory).findings())
        .extracting(Finding::rule)
        .contains("task-runs-once", "lifecycle-linearizable");
  }

  @Test
  void scheduledPoolWrapperPassesWithAllowInherited() throws IOException {
    CommandResult run =
        runAudit(
            "--expr=Executors.newSingleThreadScheduledExecutor(threads)",
            "--allow-inherited",
            "--rule=accepted-task-runs,shutdown-now-stops");

    assertThat(run.exitCode()).as(run.toString()).isZero();
    assertThat(ResultFiles.readResults(outputDirectory).findings())
        .isNotEmpty()
        .allMatch(finding -> finding.diagnosis().signature().startsWith("inherited/"))
        .allMatch(finding -> finding.rule().equals("accepted-task-runs"));
  }

  @Test
  void incompleteSuiteExitsIncomplete() {
    RunMetadata run = ResultFixtures.createAuditResults().run();
    RunMetadata incomplete = createMetadata(new RunMetadata.SuiteProgress(36, 37, 0));
    var held =
        List.of(
            CheckKey.of("Mine", Engine.EXPLORER)
                .createCheck("no-deadlock", new RuleCounts(9, 9, 0), null));

    assertThat(new RunOutcome(Results.of(run, held, List.of(), List.of())).getExitCode()).isZero();
    Results results = Results.of(incomplete, held, List.of(), List.of());
    assertThat(new RunOutcome(results).getExitCode()).isEqualTo(ExitCode.INCOMPLETE);
    assertThat(Reports.renderSummary(results, outputDirectory)).contains("Not a pass", "36 of 37");
  }

  @Test
  void waivedFindingsWithUnshrunkRequiredViolationExitIncomplete() {
    Results audit = ResultFixtures.createAuditResults();
    Finding finding = audit.findings().get(0);
    var entry =
        new Baseline.Entry(finding.subject(), finding.diagnosis().signature(), "known", null);
    IntFunction<Results> withUnshrunkCount =
        count ->
            Results.of(
                createMetadata(new RunMetadata.SuiteProgress(37, 37, count)),
                audit.checks(),
                audit.findings(),
                List.of());
    var baseline = new Baseline(1, List.of(entry));

    assertThat(new RunOutcome(withUnshrunkCount.apply(2)).getProblems()).isEmpty();
    assertThat(new RunOutcome(baseline.applyTo(withUnshrunkCount.apply(0))).getExitCode()).isZero();
    assertThat(new RunOutcome(baseline.applyTo(withUnshrunkCount.apply(2))).getExitCode())
        .isEqualTo(ExitCode.INCOMPLETE);
  }

  @Test
  void jcstressAloneRunsRequiredSuite() throws IOException {
    CommandResult run =
        CommandResult.execute(
            "audit",
            "--expr=(Executor) Runnable::run",
            "--trait=runs-in-caller",
            "--rule=task-runs-once",
            "--engine=jcstress",
            "--budget=1s",
            "--out",
            outputDirectory);

    assertThat(run.exitCode()).as(run.toString()).isZero();
    assertThat(ResultFiles.readResults(outputDirectory).checks())
        .singleElement()
        .matches(check -> check.trials() >= 6L * NamedScenarios.getScenariosByName().size());
  }

  private static RunMetadata createMetadata(RunMetadata.SuiteProgress progress) {
    RunMetadata run = ResultFixtures.createAuditResults().run();
    return new RunMetadata(
        run.command(),
        run.arguments(),
        run.started(),
        run.elapsedMillis(),
        run.seed(),
        run.bounds(),
        run.environment(),
        null,
        progress,
        true,
        List.of());
  }

  private CommandResult runAudit(Object... arguments) {
    Object[] common = {
      "audit", "--engine=explorer", "--seed=1", "--budget=1s", "--out", outputDirectory
    };
    return CommandResult.execute(Stream.concat(Stream.of(common), Stream.of(arguments)).toArray());
  }
}
