package dev.poolcheck.contract.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcheck.contract.history.HistoryRecorder;
import dev.poolcheck.contract.history.SettingKey;
import dev.poolcheck.contract.history.SubjectCapabilities;
import dev.poolcheck.contract.operation.Operation;
import dev.poolcheck.contract.operation.OperationRegistry;
import dev.poolcheck.contract.rules.RuleRegistry;
import dev.poolcheck.contract.scenario.Scenario;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

class CapabilityDetectorTest {
  private static final SubjectCapabilities PLAIN_EXECUTOR =
      new SubjectCapabilities(
          Set.of(SettingKey.MAX), Set.of("submit", "shutdown", "shutdown-now", "await"), Set.of());

  @Test
  void adaptScenarioRemovesUnsupportedOperations() {
    Scenario scenario =
        Scenario.parse("A: factory-null, submit block, get | B: shutdown-now\nC: await");

    assertThat(CapabilityDetector.adaptScenario(scenario, PLAIN_EXECUTOR))
        .contains(Scenario.parse("A: execute block"));
    assertThat(
            CapabilityDetector.adaptScenario(Scenario.parse("A: sleep, shutdown"), PLAIN_EXECUTOR))
        .isEmpty();
  }

  @Test
  void everyPoolOperationIsProbed() {
    Set<String> probedVerbs = new HashSet<>();
    CapabilityDetector.detectCapabilities(
        probe -> {
          probe.getOperations().forEach(operation -> probedVerbs.add(operation.getVerb()));
          return new HistoryRecorder(probe, Set.of(), true, 0).sealHistory();
        });

    assertThat(OperationRegistry.getAllOperations())
        .filteredOn(Operation::callsPool)
        .extracting(Operation::getVerb)
        .isSubsetOf(probedVerbs);
  }

  @Test
  void findSkipReasonNamesMissingSettingOrOperation() {
    assertThat(findSkipReason("never-below-core")).contains("create never reads core");
    assertThat(findSkipReason("shutdown-terminates"))
        .contains("the pool has no shutdown or shutdown-now");
    assertThat(findSkipReason("never-above-max")).isEmpty();
  }

  private static Optional<String> findSkipReason(String rule) {
    return RuleRegistry.findByName(rule).orElseThrow().findSkipReason(PLAIN_EXECUTOR);
  }
}
