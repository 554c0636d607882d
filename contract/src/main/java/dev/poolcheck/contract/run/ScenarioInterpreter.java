package dev.poolcheck.contract.run;

import dev.poolcheck.Subject;
import dev.poolcheck.contract.history.History;
import dev.poolcheck.contract.history.HistoryRecorder;
import dev.poolcheck.contract.history.UnsupportedCalls;
import dev.poolcheck.contract.operation.ClientId;
import dev.poolcheck.contract.operation.Operation;
import dev.poolcheck.contract.operation.Sleep;
import dev.poolcheck.contract.scenario.Round;
import dev.poolcheck.contract.scenario.Scenario;
import dev.poolcheck.contract.stage.Stage;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.function.Predicate;

/**
 * Runs one trial. The calling thread is the main thread: it creates the pool, and never calls it.
 */
public final class ScenarioInterpreter {
  private final TrialContext trial;
  private final RoundCoordinator coordinator;

  private ScenarioInterpreter(TrialContext trial, RoundCoordinator coordinator) {
    this.trial = trial;
    this.coordinator = coordinator;
  }

  /**
   * Creates a pool, runs {@code scenario}, waits for quiescence and disposes of the pool. A
   * scenario without rounds only tests whether the subject accepts its settings.
   *
   * @param hasViolationAtLastSnapshot decides when a snapshot is repeated; see {@link
   *     RoundCoordinator}
   * @throws UnsupportedSettingsException if the subject rejects the scenario's settings
   * @throws PoolCreationException if {@code create} fails for another reason
   */
  public static History runScenario(
      Subject subject,
      Scenario scenario,
      Stage stage,
      Predicate<History> hasViolationAtLastSnapshot) {
    return runScenario(subject, scenario, stage, hasViolationAtLastSnapshot, history -> false);
  }

  /**
   * The same, for a trace: it ends at the first snapshot at which {@code isTraceComplete} holds.
   */
  public static History runScenario(
      Subject subject,
      Scenario scenario,
      Stage stage,
      Predicate<History> hasViolationAtLastSnapshot,
      Predicate<History> isTraceComplete) {
    return runScenario(
        subject,
        scenario,
        scenario.settings().keepAlive(),
        stage,
        hasViolationAtLastSnapshot,
        isTraceComplete);
  }

  /**
   * The same, where sleeps and timed calls last {@code timeUnit} and the pool still gets the
   * scenario's keep-alive. If the two differ, the rules treat that as a timeout of the pool's own.
   */
  public static History runWithTimeUnit(
      Subject subject,
      Scenario scenario,
      Duration timeUnit,
      Stage stage,
      Predicate<History> hasViolationAtLastSnapshot) {
    return runScenario(
        subject, scenario, timeUnit, stage, hasViolationAtLastSnapshot, history -> false);
  }

  private static History runScenario(
      Subject subject,
      Scenario scenario,
      Duration timeUnit,
      Stage stage,
      Predicate<History> hasViolationAtLastSnapshot,
      Predicate<History> isTraceComplete) {
    History history =
        runOnNewPool(
            subject, scenario, timeUnit, stage, hasViolationAtLastSnapshot, isTraceComplete);
    // The control trials are part of this one, so its verdict depends on no earlier trial.
    UnsupportedCalls unsupportedCalls = history.getUnsupportedCalls();
    for (Operation operation : unsupportedCalls.getUnconfirmedOperations()) {
      for (Scenario control : ControlScenarios.createScenarios(operation, scenario.settings())) {
        try {
          unsupportedCalls.addControlTrial(
              runOnNewPool(subject, control, timeUnit, stage, unused -> false, unused -> false));
        } catch (UnsupportedSettingsException e) {
          // The subject rejects the default sizes.
        }
      }
    }
    return history;
  }

  private static History runOnNewPool(
      Subject subject,
      Scenario scenario,
      Duration timeUnit,
      Stage stage,
      Predicate<History> hasViolationAtLastSnapshot,
      Predicate<History> isTraceComplete) {
    HistoryRecorder recorder =
        new HistoryRecorder(
            scenario.withKeepAlive(timeUnit), subject.traits(), stage.isExact(), System.nanoTime());
    Executor pool =
        createPool(
            subject,
            new RecordingSettings(
                scenario.settings(),
                timeUnit,
                recorder,
                new FaultInjectingThreadFactory(recorder, stage, timeUnit)));
    TrialContext trial =
        new TrialContext(subject, pool, timeUnit, stage, recorder, new EnumMap<>(ClientId.class));
    var coordinator =
        new RoundCoordinator(stage, recorder, hasViolationAtLastSnapshot, isTraceComplete);
    coordinator.limitThreadReplacement(scenario);
    var finalPhaseRunner = new FinalPhaseRunner(trial, coordinator);
    if (scenario.rounds().isEmpty()) {
      return finalPhaseRunner.runShortFinalPhase();
    }
    new ScenarioInterpreter(trial, coordinator).runRounds(scenario);
    return finalPhaseRunner.runFinalPhase();
  }

  private static Executor createPool(Subject subject, RecordingSettings settings) {
    Executor pool;
    try {
      pool = subject.create(settings);
    } catch (IllegalArgumentException e) {
      throw new UnsupportedSettingsException(
          e, settings.recorder().sealHistory().getCapabilities().readSettings());
    } catch (Exception | LinkageError | AssertionError e) {
      throw new PoolCreationException("create threw " + e, e);
    }
    if (pool == null) {
      throw new PoolCreationException("create returned null", null);
    }
    return pool;
  }

  private void runRounds(Scenario scenario) {
    Map<ClientId, List<Runnable>> stepsByClient = new EnumMap<>(ClientId.class);
    for (Round round : scenario.rounds()) {
      SpinBarrier barrier = new SpinBarrier(round.operationsByClient().size());
      round
          .operationsByClient()
          .forEach(
              (client, operations) ->
                  stepsByClient
                      .computeIfAbsent(client, unused -> new ArrayList<>())
                      .add(() -> runClientOperations(client, operations, barrier)));
    }
    stepsByClient.forEach(
        (client, steps) ->
            trial.clients().put(client, new ClientThread(client.name(), trial.recorder(), steps)));
    // The first round starts at once, so that it races whatever create() has started.
    for (Round round : scenario.rounds()) {
      coordinator.releaseClients(
          round.operationsByClient().keySet().stream().map(trial.clients()::get).toList());
      while (trial.recorder().queryHistory(ScenarioInterpreter::hasSleepingClient)) {
        coordinator.sleepAndAwaitQuiescence(trial.keepAlive().dividedBy(2));
      }
      coordinator.observeAfterRound();
    }
  }

  private void runClientOperations(
      ClientId client, List<Operation> operations, SpinBarrier barrier) {
    if (!trial.stage().isExact()) {
      barrier.arriveAndAwait();
    }
    for (Operation operation : operations) {
      RecordingOperationContext.performOperation(trial, client.name(), operation, false);
    }
  }

  private static boolean hasSleepingClient(History history) {
    return history.getCalls().stream()
        .anyMatch(
            call -> call.getOperation() instanceof Sleep && call.getEndTime() == History.NEVER);
  }
}
