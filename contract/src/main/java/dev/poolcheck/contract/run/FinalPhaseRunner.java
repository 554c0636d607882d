package dev.poolcheck.contract.run;

import dev.poolcheck.contract.history.History;
import dev.poolcheck.contract.history.HistoryRecorder;
import dev.poolcheck.contract.history.SettingKey;
import dev.poolcheck.contract.history.ThreadSnapshot;
import dev.poolcheck.contract.operation.Execute;
import dev.poolcheck.contract.operation.Shutdown;
import dev.poolcheck.contract.operation.TaskKind;
import dev.poolcheck.contract.stage.Stage;
import dev.poolcheck.contract.stage.ThreadState;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ExecutorService;

/**
 * Runs the end of a trial: waits for quiescence, queries the final state and disposes of the pool.
 */
final class FinalPhaseRunner {
  private final TrialContext trial;
  private final RoundCoordinator coordinator;
  private final Stage stage;
  private final HistoryRecorder recorder;

  FinalPhaseRunner(TrialContext trial, RoundCoordinator coordinator) {
    this.trial = trial;
    this.coordinator = coordinator;
    this.stage = trial.stage();
    this.recorder = trial.recorder();
  }

  History runFinalPhase() {
    if (recorder.hasClosedLatch()) {
      coordinator.advanceTimeUntilQuiescent();
      coordinator.observeQuiescent(
          ThreadSnapshot.Phase.LATCHES_CLOSED, trial.keepAlive(), () -> {});
    }
    snapshotIdleWorkers();
    drainPool();
    if (recorder.queryHistory(
        history -> !history.getThreadFailureTimes().isEmpty() && isRunning(history))) {
      submitRecoveryTasks();
    }
    coordinator.observeQuiescent(
        ThreadSnapshot.Phase.FINAL_QUIESCENCE, trial.keepAlive(), this::drainNewTasks);
    stage.endTrace();
    queryFinalState();
    return sealHistoryAndDisposePool();
  }

  /**
   * Ends a trial without rounds in few steps, as the settings search may create hundreds of pools.
   */
  History runShortFinalPhase() {
    stage.awaitQuiescence();
    coordinator.observeAfterRound();
    return sealHistoryAndDisposePool();
  }

  private void snapshotIdleWorkers() {
    if (recorder.queryHistory(
        history -> history.readsSetting(SettingKey.KEEP_ALIVE) && isRunning(history))) {
      releaseLatchesUntilQuiescent(stage::awaitQuiescence);
      coordinator.observeIdle(trial.keepAlive());
    }
  }

  /** A pool may leave tasks waiting after a thread failure, until the next submission. */
  private void submitRecoveryTasks() {
    recorder.swapPendingFault(null);
    int taskCount =
        recorder.queryHistory(history -> history.getEagerWorkerCount(history.getTraits()));
    Runnable submitTask =
        () ->
            RecordingOperationContext.performOperation(
                trial, History.RECOVERY_CLIENT, new Execute(TaskKind.BLOCK), false);
    ClientThread recoveryClient =
        new ClientThread(
            History.RECOVERY_CLIENT, recorder, Collections.nCopies(taskCount, submitTask));
    for (int i = 0; i < taskCount; i++) {
      awaitTaskPickup();
      coordinator.releaseClients(List.of(recoveryClient));
    }
    coordinator.advanceTimeUntilQuiescent();
    coordinator.observeQuiescent(ThreadSnapshot.Phase.AFTER_RECOVERY, trial.keepAlive(), () -> {});
    drainPool();
  }

  /** A worker that is delayed, or has not polled the queue yet, would make the pool appear full. */
  private void awaitTaskPickup() {
    if (!stage.isExact()) {
      if (recorder.queryHistory(FinalPhaseRunner::hasWaitingTask)) {
        stage.confirmQuiescence(recorder::getEventCount);
      }
    } else if (stage.threads().stream().anyMatch(FinalPhaseRunner::dependsOnTime)
        && recorder.queryHistory(FinalPhaseRunner::hasWaitingTask)) {
      coordinator.confirmQuiescence(trial.keepAlive(), () -> {});
    }
  }

  private static boolean dependsOnTime(ThreadState state) {
    return state.timeout() != null || state.status() == ThreadState.Status.SPINNING;
  }

  private void queryFinalState() {
    Runnable runQueries =
        () -> {
          coordinator.releaseClients(
              List.of(
                  new ClientThread(
                      History.QUERY_CLIENT, recorder, List.of(new FinalStateQuery(trial)))));
          coordinator.advanceTimeUntilQuiescent();
        };
    runQueries.run();
    coordinator.observeQuiescent(
        ThreadSnapshot.Phase.AFTER_FINAL_QUERIES, trial.keepAlive(), runQueries);
  }

  /** Disposes of the pool on a client thread, as the call may never return. */
  private History sealHistoryAndDisposePool() {
    History history = recorder.sealHistory();
    Runnable dispose =
        () -> {
          checkPoolIsEmpty();
          try {
            trial.subject().dispose(trial.pool());
          } catch (Exception e) {
            // The history is sealed, and the engine ends any remaining threads.
          }
        };
    coordinator.releaseClients(List.of(new ClientThread("dispose", recorder, List.of(dispose))));
    if (stage.isExact()) {
      // Lets a library's shared threads exit normally, which keeps its static state consistent.
      coordinator.advanceTimeUntilQuiescent();
    }
    return history;
  }

  private void checkPoolIsEmpty() {
    try {
      if (recorder.queryHistory(FinalPhaseRunner::hasWaitingTask)
          && trial.pool() instanceof ExecutorService service
          && service.shutdownNow().isEmpty()) {
        recorder.recordProvedEmpty();
      }
    } catch (RuntimeException e) {
      // Then the pool may still hold the task.
    }
  }

  /**
   * Releases every latch and waits for quiescence. In a stress test, a busy client may only be
   * delayed.
   */
  private void drainPool() {
    releaseLatchesUntilQuiescent(coordinator::advanceTimeUntilQuiescent);
    if (!stage.isExact() && trial.clients().values().stream().anyMatch(ClientThread::isBusy)) {
      releaseLatchesUntilQuiescent(() -> stage.confirmQuiescence(recorder::getEventCount));
    }
  }

  /** A delayed client may have submitted blocking tasks during the repeated wait. */
  private void drainNewTasks() {
    if (recorder.hasClosedLatch()) {
      drainPool();
    }
  }

  /** Repeats, because a client that a release unblocks may submit more blocking tasks. */
  private void releaseLatchesUntilQuiescent(Runnable awaitQuiescence) {
    do {
      if (recorder.hasClosedLatch()) {
        stage.addTraceNote(() -> "releases every latch");
        trial.releaseLatches(Integer.MAX_VALUE);
      }
      awaitQuiescence.run();
    } while (recorder.hasClosedLatch());
  }

  private static boolean hasWaitingTask(History history) {
    return history.getTasks().stream()
        .anyMatch(task -> task.getRuns().isEmpty() && !task.isRejected());
  }

  private static boolean isRunning(History history) {
    return history.getCalls().stream().noneMatch(call -> call.getOperation() instanceof Shutdown);
  }
}
