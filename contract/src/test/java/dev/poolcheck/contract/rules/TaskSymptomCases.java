package dev.poolcheck.contract.rules;

import static dev.poolcheck.contract.history.ThreadSnapshot.Phase.AFTER_RECOVERY;
import static dev.poolcheck.contract.history.ThreadSnapshot.Phase.FINAL_QUIESCENCE;
import static dev.poolcheck.contract.rules.Basis.CONVENTION;
import static dev.poolcheck.contract.rules.Basis.JAVADOC;

import dev.poolcheck.contract.history.History;
import dev.poolcheck.contract.history.InjectedFailure.InjectedException;
import java.util.Collections;
import java.util.concurrent.RejectedExecutionException;
import java.util.stream.Stream;

/** Cases for the rules on whether and how a task runs. */
final class TaskSymptomCases {
  private TaskSymptomCases() {}

  static Stream<SymptomCase> listCases() {
    return Stream.of(
            listRunsOnceCases(),
            listInterruptAndOrderingCases(),
            listStrandedCases("accepted-task-runs", "execute", ""),
            listStrandedCases("failure-is-contained", "execute throw", " after a task threw"),
            listThreadFailureCases("accepted-task-runs", "execute", ""),
            listThreadFailureCases("failure-is-contained", "execute throw", " after a task threw"),
            listThreadFailureCases(
                "survives-thread-failure", "execute", " after a thread failed to start"))
        .flatMap(cases -> cases);
  }

  private static Stream<SymptomCase> listRunsOnceCases() {
    String rule = "task-runs-once";
    return Stream.of(
        new SymptomCase(
            rule,
            "ran-twice",
            JAVADOC,
            "task-1 ran 2 times.",
            isFaulty ->
                new HistoryBuilder()
                    .addCall("A", "execute")
                    .runTask(1)
                    .applyIf(isFaulty, history -> history.runTask(1))),
        new SymptomCase(
            rule,
            "ran-and-refused",
            JAVADOC,
            "task-1 was rejected, and ran.",
            isFaulty ->
                new HistoryBuilder()
                    .addCall(
                        "A",
                        "execute",
                        isFaulty ? new RejectedExecutionException() : new InjectedException(null))
                    .runTask(1)),
        new SymptomCase(
            rule,
            "ran-and-handed-back",
            JAVADOC,
            "task-1 was returned by shutdownNow, and ran.",
            isFaulty -> submitTwoTasks().runTask(1).addShutdownNow("A", isFaulty ? 1 : 2)),
        new SymptomCase(
            rule,
            "ran-and-handed-back",
            JAVADOC,
            "shutdownNow returned 2 tasks, but 1 had not run.",
            isFaulty ->
                submitTwoTasks()
                    .runTask(1)
                    .addCall(
                        "A", "shutdown-now", Collections.nCopies(isFaulty ? 2 : 1, "wrapper"))),
        new SymptomCase(
            rule,
            "refused-and-handed-back",
            JAVADOC,
            "task-1 was rejected, and also returned by shutdownNow.",
            isFaulty ->
                new HistoryBuilder()
                    .startCall("A", "execute")
                    .addShutdownNow("B", 1)
                    .endCall("A", isFaulty ? new RejectedExecutionException() : null)),
        new SymptomCase(
            rule,
            "handed-back-twice",
            CONVENTION,
            "task-1 was returned by shutdownNow 2 times.",
            isFaulty -> submitTwoTasks().addShutdownNow("A", 1, isFaulty ? 1 : 2)));
  }

  private static Stream<SymptomCase> listInterruptAndOrderingCases() {
    return Stream.of(
        new SymptomCase(
            "interrupt-stays-with-task",
            "stray-interrupt",
            CONVENTION,
            "task-2 started with an interrupt that was not meant for it.",
            isFaulty ->
                new HistoryBuilder()
                    .addCall("A", "execute self-interrupt")
                    .addCall("A", "execute")
                    .runTask(1)
                    .startTask(2, "worker-1")
                    .applyIf(isFaulty, history -> history.interruptTask(2, true))
                    .endTask(2)),
        new SymptomCase(
            "interrupt-stays-with-task",
            "stray-interrupt",
            CONVENTION,
            "task-1 received an interrupt that was not meant for it.",
            isFaulty ->
                new HistoryBuilder()
                    .addCall("A", "execute block")
                    .startTask(1, "worker-1")
                    .addCall("A", isFaulty ? "shutdown" : "shutdown-now")
                    .interruptTask(1, false)
                    .endTask(1)),
        new SymptomCase(
            "task-sees-submitter",
            "submit-not-ordered",
            JAVADOC,
            "Nothing orders A's execute before the start of task-1.",
            isFaulty ->
                new HistoryBuilder().addCall("A", "execute").setOrdered(!isFaulty).runTask(1)),
        new SymptomCase(
            "task-sees-submitter",
            "result-not-ordered",
            JAVADOC,
            "Nothing orders the end of task-1 before B's get.",
            isFaulty ->
                new HistoryBuilder()
                    .addCall("A", "submit")
                    .runTask(1)
                    .setOrdered(!isFaulty)
                    .startCall("B", "get")
                    .endCallWithValueOf("B", 1)));
  }

  /** Task 1, from {@code firstOperation}, decides whether {@code failure-is-contained} applies. */
  private static Stream<SymptomCase> listStrandedCases(
      String rule, String firstOperation, String messageSuffix) {
    String message = "task-2 was accepted and never ran" + messageSuffix + ".";
    return Stream.of(
        new SymptomCase(
            rule,
            "task-stranded",
            JAVADOC,
            message,
            isFaulty ->
                new HistoryBuilder()
                    .addCall("A", firstOperation)
                    .runTask(1)
                    .addCall("A", "execute")
                    .applyIf(!isFaulty, history -> history.runTask(2))
                    .addSnapshot(FINAL_QUIESCENCE)),
        new SymptomCase(
            rule,
            "task-lost",
            JAVADOC,
            message + " A final shutdownNow found the pool empty.",
            isFaulty ->
                new HistoryBuilder()
                    .addCall("A", firstOperation)
                    .runTask(1)
                    .addCall("A", "submit")
                    .addCall("A", "cancel", !isFaulty)
                    .addSnapshot(FINAL_QUIESCENCE)
                    .setProvedEmpty()));
  }

  private static Stream<SymptomCase> listThreadFailureCases(
      String rule, String firstOperation, String messageSuffix) {
    String message = "task-2 was accepted and never ran" + messageSuffix + ".";
    return Stream.of(
        new SymptomCase(
            rule,
            "task-stranded",
            CONVENTION,
            message,
            isFaulty ->
                recoverFromThreadFailure(firstOperation)
                    .applyIf(!isFaulty, history -> history.startTask(2, "worker-2").endTask(2))
                    .addSnapshot(FINAL_QUIESCENCE)),
        new SymptomCase(
            rule,
            "task-lost",
            CONVENTION,
            message + " A final shutdownNow found the pool empty.",
            isFaulty ->
                recoverFromThreadFailure(firstOperation)
                    .addCall("A", "cancel", !isFaulty)
                    .addSnapshot(FINAL_QUIESCENCE)
                    .setProvedEmpty()));
  }

  private static HistoryBuilder submitTwoTasks() {
    return new HistoryBuilder().addCall("A", "execute").addCall("A", "execute");
  }

  /** A thread fails to start during the submission of task 2, which has not run yet. */
  private static HistoryBuilder recoverFromThreadFailure(String firstOperation) {
    return new HistoryBuilder()
        .addCall("A", firstOperation)
        .runTask(1)
        .endThread("worker-1")
        .startCall("A", "submit")
        .addThreadFailure()
        .endCall("A", null)
        .addCall(History.RECOVERY_CLIENT, "execute block")
        .startTask(3, "worker-2")
        .addSnapshot(AFTER_RECOVERY)
        .endTask(3);
  }
}
