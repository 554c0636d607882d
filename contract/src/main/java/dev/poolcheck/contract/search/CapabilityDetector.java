package dev.poolcheck.contract.search;

import dev.poolcheck.contract.history.History;
import dev.poolcheck.contract.history.SettingKey;
import dev.poolcheck.contract.history.SubjectCapabilities;
import dev.poolcheck.contract.operation.FutureOperation;
import dev.poolcheck.contract.operation.Operation;
import dev.poolcheck.contract.operation.OperationRegistry;
import dev.poolcheck.contract.operation.Sleep;
import dev.poolcheck.contract.operation.StateQuery;
import dev.poolcheck.contract.operation.Submit;
import dev.poolcheck.contract.operation.TaskKind;
import dev.poolcheck.contract.run.PoolCreationException;
import dev.poolcheck.contract.scenario.AcceptedSettings;
import dev.poolcheck.contract.scenario.NamedScenarios;
import dev.poolcheck.contract.scenario.PoolSettings;
import dev.poolcheck.contract.scenario.Scenario;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Detects which settings a subject reads and accepts, and which operations and timeouts it has. */
public final class CapabilityDetector {
  /** Each is short, so that a pool that hangs in one call still reveals its other operations. */
  private static final List<String> PROBE_TEXTS =
      List.of(
          "A: execute",
          "A: submit | B: schedule | C: schedule-later",
          "A: submit, get-timed, get, cancel, cancel-interrupting",
          "A: invoke-all | B: invoke-any | C: await-idle",
          "pool core=1 max=1 queue=1\nA: execute block, execute, execute, execute\nB: open",
          "A: await | B: await-timed\nC: shutdown",
          "A: shutdown-now",
          "A: pool-size, queued, is-terminated, is-shutdown");

  private static final List<Scenario> PROBES = withOtherVerbs(PROBE_TEXTS);

  private static final Scenario IS_SHUTDOWN = Scenario.parse("A: is-shutdown");

  private CapabilityDetector() {}

  /** Parses {@code probeTexts}, and adds a probe for each pool operation that they omit. */
  private static List<Scenario> withOtherVerbs(List<String> probeTexts) {
    List<Scenario> probes = new ArrayList<>(probeTexts.stream().map(Scenario::parse).toList());
    Set<String> verbs = new HashSet<>();
    probes.forEach(
        probe -> probe.getOperations().forEach(operation -> verbs.add(operation.getVerb())));
    for (Operation operation : OperationRegistry.getAllOperations()) {
      if (operation.callsPool() && verbs.add(operation.getVerb())) {
        probes.add(Scenario.parse("A: submit, " + operation.toText()));
      }
    }
    return List.copyOf(probes);
  }

  /**
   * Runs the probes with the given engine.
   *
   * @param runTrial must pass each scenario's settings to the subject unchanged
   * @throws PoolCreationException if the subject creates no pool with any settings
   */
  public static SubjectCapabilities detectCapabilities(Function<Scenario, History> runTrial) {
    Set<SettingKey> readSettings = EnumSet.noneOf(SettingKey.class);
    Function<Scenario, History> recordingRunTrial =
        scenario -> {
          History history = runTrial.apply(scenario);
          readSettings.addAll(history.getCapabilities().readSettings());
          return history;
        };
    var search = new SettingsSearch(recordingRunTrial);
    PoolSettings accepted = search.findDefaultSettings();
    PoolSettings defaults =
        readSettings.contains(SettingKey.KEEP_ALIVE)
            ? accepted
            : accepted.withKeepAlive(PoolSettings.DEFAULT.keepAlive());
    checkPoolIsNew(recordingRunTrial.apply(IS_SHUTDOWN.withSettings(defaults)));

    Set<String> unsupportedVerbs = new HashSet<>();
    Set<String> returnedVerbs = new HashSet<>();
    Set<Duration> ownTimeouts = new HashSet<>();
    for (Scenario probe : PROBES) {
      History history =
          recordingRunTrial.apply(
              probe.withSettings(search.findNearestSizes(probe.settings(), defaults)));
      unsupportedVerbs.addAll(history.getCapabilities().unsupportedVerbs());
      returnedVerbs.addAll(history.getUnsupportedCalls().getReturnedVerbs());
      ownTimeouts.addAll(history.getCapabilities().ownTimeouts());
    }
    unsupportedVerbs.removeAll(returnedVerbs);

    boolean allowsFraction = KeepAliveProbe.allowsFractionalKeepAlive(recordingRunTrial, defaults);
    var unrestricted =
        new SubjectCapabilities(
            readSettings,
            unsupportedVerbs,
            ownTimeouts,
            new AcceptedSettings(List.of(), allowsFraction));
    List<PoolSettings> verified =
        search.listAcceptedSettings(listRequestedSettings(unrestricted), defaults);
    return new SubjectCapabilities(
        readSettings,
        unsupportedVerbs,
        ownTimeouts,
        new AcceptedSettings(verified, allowsFraction));
  }

  /**
   * Returns the settings that the named and generated scenarios have if the subject rejects none.
   */
  private static List<PoolSettings> listRequestedSettings(SubjectCapabilities unrestricted) {
    Stream<PoolSettings> named =
        NamedScenarios.getScenariosByName().values().stream()
            .flatMap(scenario -> adaptScenario(scenario, unrestricted).stream())
            .flatMap(scenario -> listTimingVariants(scenario, unrestricted))
            .map(Scenario::settings);
    return Stream.concat(named, ScenarioGenerator.listRequestedSettings(unrestricted).stream())
        .distinct()
        .toList();
  }

  /** Each trial shuts its pool down, so a reused pool would violate every rule. */
  private static void checkPoolIsNew(History history) {
    if (history.getCalls().stream()
        .anyMatch(
            call -> call.isOperation(StateQuery.IS_SHUTDOWN) && call.hasReturnedValue(true))) {
      throw new PoolCreationException(
          "create returned a pool that is shut down; it must create a new pool on each call", null);
    }
  }

  /**
   * Returns {@code scenario} adapted to {@code capabilities}: with {@code execute} for a missing
   * {@code submit}, and without the other operations that it lacks. Its settings are the nearest
   * that the subject accepts, with a keep-alive of whole seconds if the subject reads it. Empty if
   * no call on the pool is left.
   */
  public static Optional<Scenario> adaptScenario(
      Scenario scenario, SubjectCapabilities capabilities) {
    Scenario adaptedScenario =
        scenario.mapOperations(
            client -> client,
            operations ->
                operations.stream()
                    .flatMap(operation -> adaptOperation(operation, capabilities).stream())
                    .toList());
    return Optional.of(
            adaptedScenario.withSettings(
                capabilities.findNearestSettings(capabilities.roundKeepAlive(scenario.settings()))))
        .filter(candidate -> candidate.getOperations().stream().anyMatch(Operation::callsPool));
  }

  /**
   * Returns {@code scenario}, a result of {@link #adaptScenario}, and if it sleeps, one copy for
   * each of the pool's own timeouts that the subject accepts as a keep-alive.
   */
  public static Stream<Scenario> listTimingVariants(
      Scenario scenario, SubjectCapabilities capabilities) {
    boolean hasSleep = scenario.getOperations().stream().anyMatch(Sleep.class::isInstance);
    Stream<Scenario> copies =
        capabilities.ownTimeouts().stream()
            .map(scenario::withKeepAlive)
            .filter(
                copy -> capabilities.findNearestSettings(copy.settings()).equals(copy.settings()));
    return Stream.concat(Stream.of(scenario), hasSleep ? copies : Stream.empty());
  }

  private static Optional<Operation> adaptOperation(
      Operation operation, SubjectCapabilities capabilities) {
    if (operation instanceof FutureOperation
        && !capabilities.supports(new Submit(TaskKind.PLAIN))) {
      return Optional.empty();
    }
    return Stream.concat(Stream.of(operation), operation.getSimplerOperations().stream())
        .filter(capabilities::supports)
        .findFirst();
  }
}
