package dev.poolcheck.stress.runner;

import dev.poolcheck.contract.history.SubjectCapabilities;
import dev.poolcheck.contract.operation.Sleep;
import dev.poolcheck.contract.scenario.NamedScenarios;
import dev.poolcheck.contract.scenario.Scenario;
import dev.poolcheck.contract.search.CapabilityDetector;
import dev.poolcheck.contract.search.ScenarioGenerator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/** The infinite sequence of scenarios that a search job samples. */
final class StressScenarioSource implements Supplier<Scenario> {
  private static final int SAMPLES_PER_SCENARIO = 3;

  private final ScenarioGenerator generator;
  private final List<Scenario> namedScenarios;
  private final int firstNamedIndex;
  private final boolean allowsShortKeepAlive;
  private long sampleCount;

  StressScenarioSource(long seed, SubjectCapabilities capabilities) {
    generator = new ScenarioGenerator(seed, capabilities);
    allowsShortKeepAlive = capabilities.acceptedSettings().allowsFractionalKeepAlive();
    namedScenarios = adaptNamedScenarios(capabilities);
    // Concurrent jobs on one subject should start with different scenarios.
    firstNamedIndex = new SplittableRandom(seed).nextInt(namedScenarios.size());
  }

  /**
   * Returns the endless sequence of the named scenarios alone, from {@code source.firstIndex()}.
   */
  static Supplier<Scenario> ofNamedScenarios(Job.Named source, SubjectCapabilities capabilities) {
    List<Scenario> scenarios = adaptNamedScenarios(capabilities);
    var sampleCount = new AtomicInteger();
    return () ->
        scenarios.get(
            (source.firstIndex() + sampleCount.getAndIncrement() / source.samplesPerScenario())
                % scenarios.size());
  }

  private static List<Scenario> adaptNamedScenarios(SubjectCapabilities capabilities) {
    return NamedScenarios.getScenariosByName().values().stream()
        .flatMap(scenario -> CapabilityDetector.adaptScenario(scenario, capabilities).stream())
        .toList();
  }

  /** Cycles through the named scenarios repeatedly, because a race needs many samples to occur. */
  @Override
  public Scenario get() {
    long batchIndex = sampleCount++ / SAMPLES_PER_SCENARIO;
    return batchIndex % 2 == 0
        ? namedScenarios.get(Math.floorMod(firstNamedIndex + batchIndex / 2, namedScenarios.size()))
        : generateScenario(batchIndex / 2);
  }

  /** Without a short keep-alive a sleep costs seconds, so only the named scenarios have one. */
  private Scenario generateScenario(long index) {
    Scenario scenario = generator.generateScenario(index);
    return allowsShortKeepAlive
        ? scenario
        : scenario.mapOperations(
            client -> client,
            steps -> steps.stream().filter(step -> !(step instanceof Sleep)).toList());
  }
}
