package dev.poolcheck.contract.rules;

import static dev.poolcheck.contract.history.ThreadSnapshot.Phase.AFTER_FINAL_QUERIES;
import static dev.poolcheck.contract.history.ThreadSnapshot.Phase.AFTER_ROUND;
import static dev.poolcheck.contract.history.ThreadSnapshot.Phase.FINAL_QUIESCENCE;
import static dev.poolcheck.contract.rules.Basis.CONVENTION;
import static dev.poolcheck.contract.rules.Basis.JAVADOC;

import dev.poolcheck.contract.history.History;
import dev.poolcheck.contract.history.InjectedFailure.InjectedException;
import dev.poolcheck.contract.stage.ThreadState.Status;
import java.util.concurrent.RejectedExecutionException;
import java.util.stream.Stream;

/** Cases for the rules on how a call ends: crashes, interrupts and deadlocks. */
final class CallSymptomCases {
  private CallSymptomCases() {}

  static Stream<SymptomCase> listCases() {
    return Stream.of(listCrashCases(), listInterruptCases(), listDeadlockCases())
        .flatMap(cases -> cases);
  }

  private static Stream<SymptomCase> listCrashCases() {
    String rule = "no-internal-crash";
    return Stream.of(
        new SymptomCase(
            rule,
            "call-threw-IllegalStateException",
            JAVADOC,
            "A's execute threw java.lang.IllegalStateException.",
            isFaulty ->
                new HistoryBuilder()
                    .addCall("A", "shutdown")
                    .addCall(
                        "A",
                        "execute",
                        isFaulty ? new IllegalStateException() : new RejectedExecutionException())),
        // The exception means "unsupported" only if no call of the operation returns.
        new SymptomCase(
            rule,
            "call-threw-UnsupportedOperationException",
            CONVENTION,
            "A's pool-size threw java.lang.UnsupportedOperationException.",
            isFaulty ->
                new HistoryBuilder()
                    .applyIf(isFaulty, history -> history.addCall("B", "pool-size", 0))
                    .addCall("A", "pool-size", new UnsupportedOperationException())),
        new SymptomCase(
            rule,
            "thread-threw-IllegalStateException",
            CONVENTION,
            "worker-1 ended with an uncaught java.lang.IllegalStateException: wrapper.",
            isFaulty ->
                new HistoryBuilder()
                    .addCall("A", "execute throw")
                    .runTask(1)
                    .crashThread(
                        "worker-1",
                        new IllegalStateException(
                            "wrapper", isFaulty ? null : new InjectedException(null)))
                    .addSnapshot(FINAL_QUIESCENCE)),
        new SymptomCase(
            rule,
            "endless-thread-replacement",
            CONVENTION,
            "The pool replaces its threads indefinitely: 3 were started.",
            isFaulty ->
                new HistoryBuilder()
                    .addCall("A", "execute")
                    .runTask(1)
                    .endThread("worker-1")
                    .setThreadStatus("worker-2", isFaulty ? Status.SUSPENDED : Status.BLOCKED)
                    .addSnapshot(AFTER_ROUND)));
  }

  private static Stream<SymptomCase> listInterruptCases() {
    String rule = "caller-keeps-interrupt";
    String swallowedSuffix =
        " was interrupted, and ended with the interrupt status cleared and no InterruptedException.";
    return Stream.of(
        new SymptomCase(
            rule,
            "interrupt-swallowed",
            JAVADOC,
            "A's await-timed" + swallowedSuffix,
            isFaulty ->
                new HistoryBuilder()
                    .startCall("A", "await-timed")
                    .addCall("B", "interrupt A")
                    .clearInterruptStatus("A")
                    .advanceTime(100)
                    .endCall("A", isFaulty ? false : new InterruptedException())),
        new SymptomCase(
            rule,
            "interrupt-swallowed",
            CONVENTION,
            "A's execute" + swallowedSuffix,
            isFaulty ->
                new HistoryBuilder()
                    .addCall("B", "interrupt A")
                    .startCall("A", "execute")
                    .applyIf(isFaulty, history -> history.clearInterruptStatus("A"))
                    .endCall("A", null)),
        new SymptomCase(
            rule,
            "interrupt-ignored",
            JAVADOC,
            "A's await was interrupted, and keeps waiting.",
            isFaulty ->
                new HistoryBuilder()
                    .startCall("A", "await")
                    .addCall("B", "interrupt A")
                    .applyIf(!isFaulty, history -> history.endCall("A", new InterruptedException()))
                    .addSnapshot(FINAL_QUIESCENCE)));
  }

  private static Stream<SymptomCase> listDeadlockCases() {
    String rule = "no-deadlock";
    return Stream.of(
        new SymptomCase(
            rule,
            "submit-hangs",
            JAVADOC,
            "A's execute never returns.",
            isFaulty ->
                new HistoryBuilder()
                    .startCall("A", "execute")
                    .runTask(1)
                    .applyIf(!isFaulty, history -> history.endCall("A", null))
                    .addSnapshot(FINAL_QUIESCENCE)),
        new SymptomCase(
            rule,
            "await-hangs",
            JAVADOC,
            "A's await never returns.",
            isFaulty ->
                new HistoryBuilder()
                    .startCall("A", "await")
                    .addCall("B", "shutdown")
                    .addCall("B", "is-terminated", isFaulty)
                    .addSnapshot(FINAL_QUIESCENCE)),
        new SymptomCase(
            rule,
            "invoke-all-hangs",
            JAVADOC,
            "A's invoke-all never returns.",
            isFaulty ->
                new HistoryBuilder()
                    .startCall("A", "invoke-all")
                    .runTask(1)
                    .applyIf(isFaulty, history -> history.runTask(2).addShutdownNow("B"))
                    .applyIf(!isFaulty, history -> history.addShutdownNow("B", 2))
                    .endThread("worker-1")
                    .addSnapshot(FINAL_QUIESCENCE)),
        new SymptomCase(
            rule,
            "await-idle-hangs",
            CONVENTION,
            "B's await-idle never returns.",
            isFaulty ->
                new HistoryBuilder()
                    .addCall("A", "execute block")
                    .startTask(1, "worker-1")
                    .startCall("B", "await-idle")
                    .applyIf(isFaulty, history -> history.endTask(1))
                    .addSnapshot(FINAL_QUIESCENCE)),
        new SymptomCase(
            rule,
            "pool-size-hangs",
            CONVENTION,
            "probe's pool-size never returns.",
            isFaulty ->
                new HistoryBuilder()
                    .addSnapshot(FINAL_QUIESCENCE)
                    .startCall(History.QUERY_CLIENT, "pool-size")
                    .applyIf(!isFaulty, history -> history.endCall(History.QUERY_CLIENT, 0))
                    .addSnapshot(AFTER_FINAL_QUERIES)));
  }
}
