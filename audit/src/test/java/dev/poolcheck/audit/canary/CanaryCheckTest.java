package dev.poolcheck.audit.canary;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcheck.audit.explore.ExplorerClient;
import dev.poolcheck.audit.fork.ForkedJvmClient;
import dev.poolcheck.audit.jdk.JdkBug;
import dev.poolcheck.audit.report.Reports;
import dev.poolcheck.audit.results.Engine;
import dev.poolcheck.audit.results.ExitCode;
import dev.poolcheck.audit.results.ResultFixtures;
import dev.poolcheck.audit.results.Results;
import dev.poolcheck.audit.results.RunMetadata;
import dev.poolcheck.audit.results.RunOutcome;
import dev.poolcheck.audit.run.Listener;
import dev.poolcheck.audit.run.ResultCollector;
import dev.poolcheck.audit.run.RunOptions;
import dev.poolcheck.stress.runner.JobResult;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CanaryCheckTest {
  @TempDir Path outputDirectory;
  @TempDir Path tempDirectory;
  private ResultCollector resultCollector;
  private CanaryCheck canaryCheck;

  @BeforeEach
  void createCollectorWithHeldCheck() throws IOException {
    var options =
        new RunOptions(
            Duration.ofSeconds(1), 1, Set.of(Engine.values()), outputDirectory, List.of());
    resultCollector = new ResultCollector(RunMetadata.AUDIT, options, Listener.NONE);
    resultCollector.addChecks(
        List.of(
            ResultFixtures.createCheck(
                "Mine", ResultFixtures.RULE, Engine.EXPLORER, 0, null, null)));
    canaryCheck = new CanaryCheck(resultCollector);
  }

  @AfterEach
  void close() throws IOException {
    resultCollector.close();
  }

  @Test
  void checkExplorerFailsRunOnlyIfCanaryIsMissed() throws IOException, InterruptedException {
    try (var jvmClient =
        new ForkedJvmClient(
            List.of(), ExplorerClient.createJvmFlags(List.of(), tempDirectory), tempDirectory)) {
      canaryCheck.checkExplorer(jvmClient, 1);
      assertThat(new RunOutcome(resultCollector.finishRun(List.of())).getExitCode())
          .isEqualTo(ExitCode.CLEAN);

      // A pool without the bug simulates an engine that misses the canary.
      canaryCheck.checkExplorer(
          jvmClient,
          1,
          new Canary(
              "no-bug",
              JdkBug.STRANDED_QUEUE.getReferenceSubject(),
              Canary.RETIREMENT_RACE.rule(),
              Canary.RETIREMENT_RACE.scenario()));
      assertMissedBy(Engine.EXPLORER);
    }
  }

  @Test
  void checkStressResultFailsRunOnlyIfCanaryIsMissed() throws IOException {
    canaryCheck.checkStressResult(createSampledResult(1));
    assertThat(new RunOutcome(resultCollector.finishRun(List.of())).getExitCode())
        .isEqualTo(ExitCode.CLEAN);

    canaryCheck.checkStressResult(createSampledResult(0));
    assertMissedBy(Engine.JCSTRESS);
  }

  private static JobResult createSampledResult(long violationCount) {
    var count = new JobResult.RuleCount(30, violationCount, List.of());
    return new JobResult.Sampled(
        30, null, Map.of(Canary.IGNORED_SHUTDOWN.rule(), count), Map.of(), null);
  }

  private void assertMissedBy(Engine engine) throws IOException {
    resultCollector.addFinding(
        ResultFixtures.createFinding("one", "Mine", ResultFixtures.RULE, null, null));
    Results results = resultCollector.finishRun(List.of());

    assertThat(new RunOutcome(results).getExitCode())
        .as("even with a finding")
        .isEqualTo(ExitCode.INCOMPLETE);
    assertThat(Reports.renderSummary(results, outputDirectory))
        .contains(engine + " engine failed: it missed its canary");
  }
}
