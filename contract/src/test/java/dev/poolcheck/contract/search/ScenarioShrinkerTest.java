package dev.poolcheck.contract.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcheck.contract.operation.Shutdown;
import dev.poolcheck.contract.operation.SubmissionOperation;
import dev.poolcheck.contract.scenario.Scenario;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

class ScenarioShrinkerTest {
  @Test
  void shrinkRemovesAllSleepsTogether() {
    Scenario withSleeps =
        Scenario.parse("pool max=1 queue=1\nA: sleep, shutdown | B: sleep, execute");
    Scenario withoutSleeps = Scenario.parse("pool max=1 queue=1\nA: shutdown | B: execute");

    assertThat(
            ScenarioShrinker.shrinkScenario(
                withSleeps, candidate -> candidate.equals(withoutSleeps)))
        .isEqualTo(withoutSleeps);
  }

  @Test
  void shrinkKeepsOnlyOperationsThatFailureRequires() {
    Scenario failing =
        Scenario.parse(
            """
            pool core=3 max=4 queue=4 keep-alive=60s rejection=discard
            A: execute block
            B: submit block-error, get | C: sleep, shutdown-now
            A: await
            """);
    Predicate<Scenario> fails =
        scenario ->
            scenario.getOperations().stream().anyMatch(operation -> operation instanceof Shutdown)
                && scenario.getOperations().stream()
                    .anyMatch(
                        operation ->
                            operation instanceof SubmissionOperation submission
                                && submission.task().throwsFailure());

    assertThat(ScenarioShrinker.shrinkScenario(failing, fails).toText())
        .isEqualTo("pool core=1 max=1 queue=1 keep-alive=1000ms\nA: execute throw | B: shutdown");
  }

  @Test
  void shrinkRemovesTaskTogetherWithQueueCapacity() {
    Scenario failing =
        Scenario.parse("pool core=1 max=1 queue=3\nA: execute, execute, execute, execute");
    Predicate<Scenario> exactlyFull =
        scenario ->
            scenario.getOperationCount()
                == scenario.settings().max() + scenario.settings().queueCapacity();

    assertThat(ScenarioShrinker.shrinkScenario(failing, exactlyFull).toText())
        .isEqualTo("pool core=1 max=1 queue=1\nA: execute, execute");
  }
}
