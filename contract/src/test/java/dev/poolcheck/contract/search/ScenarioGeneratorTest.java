package dev.poolcheck.contract.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcheck.Rejection;
import dev.poolcheck.contract.history.SettingKey;
import dev.poolcheck.contract.history.SubjectCapabilities;
import dev.poolcheck.contract.operation.Execute;
import dev.poolcheck.contract.operation.Operation;
import dev.poolcheck.contract.operation.OperationRegistry;
import dev.poolcheck.contract.operation.TaskKind;
import dev.poolcheck.contract.scenario.PoolSettings;
import dev.poolcheck.contract.scenario.Scenario;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class ScenarioGeneratorTest {
  private static final SubjectCapabilities ALL_CAPABILITIES =
      new SubjectCapabilities(EnumSet.allOf(SettingKey.class), Set.of(), Set.of());

  private static List<Scenario> generateScenarios(
      long seed, SubjectCapabilities capabilities, int fromIndex, int toIndex) {
    return LongStream.range(fromIndex, toIndex)
        .mapToObj(new ScenarioGenerator(seed, capabilities)::generateScenario)
        .toList();
  }

  @Test
  void seedAndIndexDetermineScenario() {
    assertThat(generateScenarios(7, ALL_CAPABILITIES, 20, 40))
        .isEqualTo(generateScenarios(7, ALL_CAPABILITIES, 0, 40).subList(20, 40));
    assertThat(generateScenarios(8, ALL_CAPABILITIES, 20, 40))
        .isNotEqualTo(generateScenarios(7, ALL_CAPABILITIES, 20, 40));
  }

  @Test
  void scenariosCoverEveryVerbTaskAndPolicyAndRoundTrip() {
    List<Scenario> scenarios = generateScenarios(1, ALL_CAPABILITIES, 0, 3000);
    List<Operation> operations =
        scenarios.stream()
            .flatMap(scenario -> scenario.getOperations().stream())
            .distinct()
            .toList();

    assertThat(operations)
        .extracting(Operation::getVerb)
        .containsAll(
            OperationRegistry.getAllOperations().stream().map(Operation::getVerb).toList());
    assertThat(operations).containsAll(Arrays.stream(TaskKind.values()).map(Execute::new).toList());
    assertThat(scenarios)
        .extracting(scenario -> scenario.settings().rejection())
        .contains(Rejection.values());
    assertThat(scenarios)
        .allSatisfy(scenario -> assertThat(Scenario.parse(scenario.toText())).isEqualTo(scenario));
  }

  @Test
  void scenariosOmitUnsupportedOperationsAndUnreadSettings() {
    SubjectCapabilities capabilities =
        new SubjectCapabilities(
            Set.of(), Set.of("submit", "schedule", "schedule-later", "shutdown"), Set.of());

    for (Scenario scenario : generateScenarios(1, capabilities, 0, 500)) {
      assertThat(scenario.settings().withKeepAlive(PoolSettings.DEFAULT.keepAlive()))
          .isEqualTo(PoolSettings.DEFAULT);
      assertThat(scenario.toText())
          .doesNotContainPattern(
              "submit|get|cancel|factory|start-fails|(?m)(?<!is-)shutdown(,| |$)");
    }
  }

  @Test
  void lowIndexesGiveShorterScenarios() {
    int earlyOperationCount =
        generateScenarios(1, ALL_CAPABILITIES, 0, 150).stream()
            .mapToInt(Scenario::getOperationCount)
            .sum();
    int lateOperationCount =
        generateScenarios(1, ALL_CAPABILITIES, 5000, 5150).stream()
            .mapToInt(Scenario::getOperationCount)
            .sum();

    assertThat(earlyOperationCount).isLessThan(lateOperationCount);
  }
}
