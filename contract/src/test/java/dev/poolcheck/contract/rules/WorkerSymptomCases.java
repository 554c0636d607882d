package dev.poolcheck.contract.rules;

import static dev.poolcheck.contract.history.ThreadSnapshot.Phase.AFTER_KEEP_ALIVE;
import static dev.poolcheck.contract.history.ThreadSnapshot.Phase.AFTER_RECOVERY;
import static dev.poolcheck.contract.history.ThreadSnapshot.Phase.AFTER_ROUND;
import static dev.poolcheck.contract.history.ThreadSnapshot.Phase.FINAL_QUIESCENCE;
import static dev.poolcheck.contract.history.ThreadSnapshot.Phase.LATCHES_CLOSED;
import static dev.poolcheck.contract.rules.Basis.CONVENTION;
import static dev.poolcheck.contract.rules.Basis.JAVADOC;

import dev.poolcheck.Trait;
import dev.poolcheck.contract.history.FutureState;
import dev.poolcheck.contract.history.History;
import dev.poolcheck.contract.stage.ThreadState.Status;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.RejectedExecutionException;
import java.util.stream.Stream;

/** Cases for the rules on worker counts and capacity. */
final class WorkerSymptomCases {
  private WorkerSymptomCases() {}

  static Stream<SymptomCase> listCases() {
    return Stream.of(
            listWorkerCountCases(),
            listFalseRejectionCases(),
            listGrowthCases("grows-when-needed", "execute"),
            listGrowthCases("failure-is-contained", "execute throw"),
            listReportedCountCases("counts-are-true", "execute"),
            listReportedCountCases("failure-is-contained", "execute throw"))
        .flatMap(cases -> cases);
  }

  private static Stream<SymptomCase> listWorkerCountCases() {
    return Stream.of(
        new SymptomCase(
            "never-above-max",
            "above-max",
            CONVENTION,
            "2 tasks ran at once; max is 1.",
            isFaulty ->
                new HistoryBuilder()
                    .addCall("A", "execute")
                    .addCall("A", "execute")
                    .startTask(1, "worker-1")
                    .applyIf(!isFaulty, history -> history.endTask(1))
                    .startTask(2, "worker-2")),
        new SymptomCase(
            "never-below-core",
            "below-core",
            CONVENTION,
            "The pool shrank from 2 workers to 0; core is 1.",
            isFaulty ->
                growToTwoIdleWorkers()
                    .advanceTime(225)
                    .endThread("worker-2")
                    .applyIf(isFaulty, history -> history.endThread("worker-1"))
                    .addSnapshot(AFTER_KEEP_ALIVE)),
        new SymptomCase(
            "idle-workers-retire",
            "surplus-stays",
            CONVENTION,
            "The pool still had 2 idle workers after two keep-alives; core is 1.",
            isFaulty ->
                growToTwoIdleWorkers()
                    .advanceTime(225)
                    .applyIf(!isFaulty, history -> history.endThread("worker-2"))
                    .addSnapshot(AFTER_KEEP_ALIVE)),
        new SymptomCase(
            "no-busy-wait",
            "spinning",
            CONVENTION,
            "worker-1 spins indefinitely.",
            isFaulty ->
                new HistoryBuilder()
                    .addCall("A", "execute")
                    .runTask(1)
                    .setThreadStatus("worker-1", Status.SPINNING)
                    .addSnapshot(AFTER_ROUND)
                    .applyIf(
                        !isFaulty, history -> history.setThreadStatus("worker-1", Status.BLOCKED))
                    .addSnapshot(FINAL_QUIESCENCE)),
        new SymptomCase(
            "survives-thread-failure",
            "capacity-lost",
            CONVENTION,
            "After a thread failed to start, the pool ran 1 of 2 new tasks.",
            isFaulty ->
                new HistoryBuilder("core=2 max=2")
                    .addThreadFailure()
                    .addCall(History.RECOVERY_CLIENT, "execute block")
                    .startTask(1, "worker-1")
                    .addCall(History.RECOVERY_CLIENT, "execute block")
                    .applyIf(!isFaulty, history -> history.startTask(2, "worker-2"))
                    .addSnapshot(AFTER_RECOVERY)));
  }

  private static Stream<SymptomCase> listFalseRejectionCases() {
    String rule = "no-false-rejection";
    String symptom = "refused-with-room";
    return Stream.of(
        new SymptomCase(
            rule,
            symptom,
            CONVENTION,
            "A's execute was rejected by a new pool.",
            isFaulty ->
                new HistoryBuilder()
                    .addCall("A", "execute", isFaulty ? new RejectedExecutionException() : null)),
        new SymptomCase(
            rule,
            symptom,
            CONVENTION,
            "A's execute was rejected though the queue held 1 of 2.",
            isFaulty ->
                queueTask("core=1 max=1 queue=" + (isFaulty ? 2 : 1), "execute")
                    .addSnapshot(AFTER_ROUND)
                    .addCall("A", "execute", new RejectedExecutionException())),
        new SymptomCase(
            rule,
            symptom,
            CONVENTION,
            "A's execute stays blocked though the queue held 1 of 2.",
            isFaulty ->
                queueTask("core=1 max=1 rejection=block queue=" + (isFaulty ? 2 : 1), "execute")
                    .addSnapshot(AFTER_ROUND)
                    .startCall("A", "execute")
                    .addSnapshot(LATCHES_CLOSED)),
        new SymptomCase(
            rule,
            symptom,
            CONVENTION,
            "A's execute ran its task in the caller though the queue held 0 of 2.",
            isFaulty ->
                (isFaulty
                        ? new HistoryBuilder("queue=2")
                        : new HistoryBuilder("queue=2", Trait.RUNS_IN_CALLER))
                    .addSnapshot(AFTER_ROUND)
                    .startCall("A", "execute")
                    .startTask(1, "A")
                    .endTask(1)
                    .endCall("A", null)),
        new SymptomCase(
            rule,
            symptom,
            CONVENTION,
            "A's submit was rejected though the pool was idle.",
            isFaulty ->
                HistoryBuilder.createWithoutQueueCapacity()
                    .addSnapshot(AFTER_ROUND)
                    .addCall("A", "submit")
                    .applyIf(
                        isFaulty,
                        history ->
                            history.setFutureState(
                                1,
                                new FutureState.Failed(
                                    new ExecutionException(new RejectedExecutionException()))))));
  }

  /** Task 1, from {@code firstOperation}, decides whether {@code failure-is-contained} applies. */
  private static Stream<SymptomCase> listGrowthCases(String rule, String firstOperation) {
    return Stream.of(
        new SymptomCase(
            rule,
            "task-stranded",
            JAVADOC,
            "task-2 waited with 0 tasks running; the sizing policy requires 1.",
            isFaulty ->
                new HistoryBuilder()
                    .addCall("A", firstOperation)
                    .runTask(1)
                    .addCall("A", "execute block")
                    .applyIf(!isFaulty, history -> history.startTask(2, "worker-1"))
                    .addSnapshot(LATCHES_CLOSED)),
        new SymptomCase(
            rule,
            "task-waits",
            CONVENTION,
            "task-3 waited with 1 task running; the sizing policy requires 2.",
            isFaulty ->
                queueTask("max=2 core=" + (isFaulty ? 2 : 1), firstOperation)
                    .addSnapshot(LATCHES_CLOSED)),
        new SymptomCase(
            rule,
            "refused-below-max",
            CONVENTION,
            "A's execute was rejected though the pool had 1 thread and max is 2.",
            isFaulty ->
                queueTask("core=1 queue=1 max=" + (isFaulty ? 2 : 1), firstOperation)
                    .addSnapshot(LATCHES_CLOSED)
                    .addCall("A", "execute", new RejectedExecutionException())));
  }

  private static Stream<SymptomCase> listReportedCountCases(String rule, String firstOperation) {
    return Stream.of(
        new SymptomCase(
            rule,
            "wrong-queued-count",
            CONVENTION,
            "The pool reports 2 queued, with 1 task waiting.",
            isFaulty -> queryBusyPool(firstOperation, "queued", isFaulty ? 2 : 1)),
        new SymptomCase(
            rule,
            "wrong-queued-count",
            CONVENTION,
            "The pool reports 0 queued, with 1 task waiting.",
            isFaulty -> queryBusyPool(firstOperation, "queued", isFaulty ? 0 : 1)),
        new SymptomCase(
            rule,
            "wrong-pool-size",
            CONVENTION,
            "The pool reports a size of 2, with 1 live worker.",
            isFaulty -> queryBusyPool(firstOperation, "pool-size", isFaulty ? 2 : 1)),
        new SymptomCase(
            rule,
            "wrong-pool-size",
            CONVENTION,
            "The pool reports a size of 0, with 1 live worker.",
            isFaulty -> queryBusyPool(firstOperation, "pool-size", isFaulty ? 0 : 1)));
  }

  private static HistoryBuilder growToTwoIdleWorkers() {
    return new HistoryBuilder("core=1 max=2 queue=1")
        .addCall("A", "execute block")
        .startTask(1, "worker-1")
        .addCall("A", "execute")
        .addCall("A", "execute")
        .startTask(3, "worker-2")
        .endTask(1)
        .endTask(3)
        .runTask(2)
        .addSnapshot(AFTER_ROUND);
  }

  /** Task 1 has ended, task 2 blocks the only worker, and task 3 is queued. */
  private static HistoryBuilder queueTask(String settingsText, String firstOperation) {
    return new HistoryBuilder(settingsText)
        .addCall("A", firstOperation)
        .runTask(1)
        .addCall("A", "execute block")
        .startTask(2, "worker-1")
        .addCall("A", "execute");
  }

  private static HistoryBuilder queryBusyPool(String firstOperation, String query, int result) {
    return queueTask("core=1 max=1", firstOperation)
        .addSnapshot(AFTER_ROUND)
        .addCall("A", query, result)
        .addSnapshot(AFTER_ROUND);
  }
}
