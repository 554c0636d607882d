package dev.poolcheck.audit.search;

import dev.poolcheck.contract.history.SubjectCapabilities;
import dev.poolcheck.contract.scenario.NamedScenarios;
import dev.poolcheck.contract.scenario.Scenario;
import dev.poolcheck.contract.search.CapabilityDetector;
import dev.poolcheck.contract.search.ScenarioGenerator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The endless sequence of batches that follows the required suite. An index alone selects one. */
final class ScenarioSequence {
  /** One batch in this many is a named scenario. Odd, so that 2, 4 or 8 shards all get some. */
  private static final int NAMED_SCENARIO_PERIOD = 7;

  private final @Nullable RegressionTarget recheck;
  private final List<Scenario> namedScenarios;
  private final ScenarioGenerator generator;

  ScenarioSequence(Scope scope, SubjectCapabilities capabilities, long seed) {
    recheck = scope.only();
    namedScenarios = scope.namedScenarios() ? fitNamedScenarios(capabilities) : List.of();
    generator = new ScenarioGenerator(seed, capabilities);
  }

  /** Returns the named scenarios as a subject with these {@code capabilities} can run them. */
  static List<Scenario> fitNamedScenarios(SubjectCapabilities capabilities) {
    return NamedScenarios.getScenariosByName().values().stream()
        .flatMap(scenario -> CapabilityDetector.adaptScenario(scenario, capabilities).stream())
        .flatMap(scenario -> CapabilityDetector.listTimingVariants(scenario, capabilities))
        .distinct()
        .toList();
  }

  ScenarioBatch getBatch(long index) {
    if (recheck != null) {
      return new ScenarioBatch(index, recheck.scenario(), 200, 200);
    }
    if (!namedScenarios.isEmpty() && index % NAMED_SCENARIO_PERIOD == 0) {
      Scenario named =
          namedScenarios.get((int) (index / NAMED_SCENARIO_PERIOD % namedScenarios.size()));
      return new ScenarioBatch(
          index, named, ScenarioBatch.hasConcurrentClients(named) ? 80 : 30, 120);
    }
    Scenario generated = generator.generateScenario(index);
    return new ScenarioBatch(
        index, generated, ScenarioBatch.hasConcurrentClients(generated) ? 12 : 6, 40);
  }
}
