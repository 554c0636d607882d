package dev.poolcheck.audit.run;

import static dev.poolcheck.audit.results.Verdict.HELD;
import static dev.poolcheck.audit.results.Verdict.INCONCLUSIVE;
import static dev.poolcheck.audit.results.Verdict.VIOLATED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcheck.audit.results.Counterexample;
import dev.poolcheck.audit.results.Diagnosis;
import dev.poolcheck.audit.results.Engine;
import dev.poolcheck.audit.results.ExitCode;
import dev.poolcheck.audit.results.FlawResult;
import dev.poolcheck.audit.results.Recipe;
import dev.poolcheck.audit.results.ResultFiles;
import dev.poolcheck.audit.results.Results;
import dev.poolcheck.audit.results.RunMetadata;
import dev.poolcheck.audit.results.RunOutcome;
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

class ResultCollectorTest {
  private static final CheckKey CHECK_KEY = CheckKey.of("Mine", Engine.EXPLORER);
  private static final String RULE = "no-deadlock";

  @TempDir Path outputDirectory;
  private ResultCollector resultCollector;

  @BeforeEach
  void beginRun() throws IOException {
    var options =
        new RunOptions(
            Duration.ofSeconds(1), 1, Set.of(Engine.EXPLORER), outputDirectory, List.of());
    resultCollector = new ResultCollector(RunMetadata.AUDIT, options, Listener.NONE);
    resultCollector.beginRun(List.of(), Map.of(), name -> false);
  }

  @AfterEach
  void close() throws IOException {
    resultCollector.close();
  }

  @Test
  void addFindingWritesCheckpointMarkedIncomplete() throws IOException {
    var diagnosis = new Diagnosis("stuck", "A is stuck.", "s", List.of(), List.of(), null);
    resultCollector.reportFailure(Engine.JCSTRESS, null, "crashed");
    resultCollector.addFinding(
        CHECK_KEY.createFinding(
            "stuck",
            RULE,
            Recipe.ofClass("Mine"),
            diagnosis,
            Counterexample.ofRealThreads("A: execute")));

    Results saved = ResultFiles.readResults(outputDirectory);
    assertThat(saved.run().complete()).isFalse();
    assertThat(ResultFiles.readFinding(outputDirectory.resolve("findings/stuck.json")).finding())
        .isEqualTo(saved.findings().get(0));
    assertThat(new RunOutcome(saved).getExitCode())
        .as("a finding outranks a failure")
        .isEqualTo(ExitCode.FINDING);
  }

  @Test
  void exitCodeIsCleanOnlyWithTrialsAndNoFailure() throws IOException {
    assertThat(new RunOutcome(resultCollector.finishRun(List.of())).getExitCode())
        .as("nothing ran")
        .isEqualTo(ExitCode.INCOMPLETE);

    resultCollector.addChecks(List.of(CHECK_KEY.createCheck(RULE, new RuleCounts(5, 5, 0), null)));
    assertThat(new RunOutcome(resultCollector.finishRun(List.of())).getExitCode())
        .isEqualTo(ExitCode.CLEAN);

    resultCollector.reportFailure(Engine.EXPLORER, null, "crashed");
    assertThat(new RunOutcome(resultCollector.finishRun(List.of())).getExitCode())
        .isEqualTo(ExitCode.INCOMPLETE);
  }

  @Test
  void violationWithoutFindingExitsIncomplete() throws IOException {
    resultCollector.addChecks(List.of(CHECK_KEY.createCheck(RULE, new RuleCounts(5, 5, 1), null)));

    assertThat(new RunOutcome(resultCollector.finishRun(List.of())).getExitCode())
        .isEqualTo(ExitCode.INCOMPLETE);
  }

  @Test
  void exitCodeIsCleanOnlyIfFlawIsFoundAndFixHolds() throws IOException {
    resultCollector.addChecks(List.of(CHECK_KEY.createCheck(RULE, new RuleCounts(5, 5, 0), null)));
    Results clean = resultCollector.finishRun(List.of());

    assertThat(
            List.of(
                new FlawResult("X-1", VIOLATED, HELD, HELD),
                new FlawResult("X-1", HELD, HELD, null),
                new FlawResult("X-1", VIOLATED, INCONCLUSIVE, null),
                new FlawResult("X-1", VIOLATED, HELD, VIOLATED)))
        .map(
            flaw ->
                new RunOutcome(Results.of(clean.run(), clean.checks(), List.of(), List.of(flaw)))
                    .getExitCode())
        .containsExactly(0, 1, 1, 1);
  }

  @Test
  void checkIsHeldOnlyIfRuleWasReachedWithoutEngineFailure() {
    assertThat(CHECK_KEY.createCheck(RULE, new RuleCounts(9, 1, 0), null).verdict())
        .isEqualTo(HELD);
    assertThat(CHECK_KEY.createCheck(RULE, new RuleCounts(9, 0, 0), null).verdict())
        .isEqualTo(INCONCLUSIVE);
    assertThat(CHECK_KEY.createCheck(RULE, new RuleCounts(9, 9, 0), "hung").verdict())
        .isEqualTo(INCONCLUSIVE);
    assertThat(CHECK_KEY.createCheck(RULE, new RuleCounts(9, 9, 1), "hung").verdict())
        .isEqualTo(VIOLATED);
  }
}
