package dev.poolcheck.stress.runner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcheck.contract.history.SettingKey;
import dev.poolcheck.contract.history.SubjectCapabilities;
import dev.poolcheck.contract.load.SubjectSpec;
import dev.poolcheck.contract.operation.Sleep;
import dev.poolcheck.contract.scenario.AcceptedSettings;
import dev.poolcheck.contract.scenario.NamedScenarios;
import dev.poolcheck.contract.scenario.Scenario;
import dev.poolcheck.contract.search.CapabilityDetector;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class StressScenarioSourceTest {
  @Test
  void namedScenarioJobsTogetherSampleEveryScenarioAndNoOther() {
    var capabilities =
        new SubjectCapabilities(
            EnumSet.allOf(SettingKey.class), Set.of(), Set.of(), AcceptedSettings.ALL);

    List<Scenario> sampled =
        Job.ofNamedScenarios(SubjectSpec.builtIn("Mine"), 4, 2).stream()
            .flatMap(
                job ->
                    Stream.generate(
                            StressScenarioSource.ofNamedScenarios(
                                (Job.Named) job.scenarios(), capabilities))
                        .limit(job.minSampleCount()))
            .toList();

    assertThat(sampled)
        .hasSameElementsAs(
            NamedScenarios.getScenariosByName().values().stream()
                .flatMap(
                    scenario -> CapabilityDetector.adaptScenario(scenario, capabilities).stream())
                .toList());
    assertThat(sampled).allMatch(scenario -> Collections.frequency(sampled, scenario) >= 2);
  }

  @Test
  void onlyNamedScenariosSleepForSubjectThatNeedsWholeSeconds() {
    var capabilities =
        new SubjectCapabilities(
            EnumSet.allOf(SettingKey.class),
            Set.of(),
            Set.of(),
            new AcceptedSettings(List.of(), false));
    var named =
        NamedScenarios.getScenariosByName().values().stream()
            .flatMap(scenario -> CapabilityDetector.adaptScenario(scenario, capabilities).stream())
            .toList();

    assertThat(Stream.generate(new StressScenarioSource(1, capabilities)).limit(6L * named.size()))
        .filteredOn(scenario -> scenario.getOperations().stream().anyMatch(Sleep.class::isInstance))
        .isNotEmpty()
        .isSubsetOf(named);
  }
}
