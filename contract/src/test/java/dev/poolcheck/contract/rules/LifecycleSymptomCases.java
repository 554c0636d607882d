package dev.poolcheck.contract.rules;

import static dev.poolcheck.contract.history.ThreadSnapshot.Phase.AFTER_FINAL_QUERIES;
import static dev.poolcheck.contract.history.ThreadSnapshot.Phase.AFTER_ROUND;
import static dev.poolcheck.contract.history.ThreadSnapshot.Phase.FINAL_QUIESCENCE;
import static dev.poolcheck.contract.history.ThreadSnapshot.Phase.LATCHES_CLOSED;
import static dev.poolcheck.contract.rules.Basis.CONVENTION;
import static dev.poolcheck.contract.rules.Basis.JAVADOC;

import dev.poolcheck.contract.history.History;
import java.util.Collections;
import java.util.concurrent.RejectedExecutionException;
import java.util.stream.Stream;

/** Cases for the rules on shutdown and termination. */
final class LifecycleSymptomCases {
  private LifecycleSymptomCases() {}

  static Stream<SymptomCase> listCases() {
    return Stream.of(
            listLinearizabilityCases(),
            listAwaitCases(),
            listShutdownNowCases(),
            listAfterShutdownCases(),
            listTerminationCases("shutdown-terminates", "execute"),
            listTerminationCases("failure-is-contained", "execute throw"))
        .flatMap(cases -> cases);
  }

  private static Stream<SymptomCase> listLinearizabilityCases() {
    String rule = "lifecycle-linearizable";
    return Stream.of(
        new SymptomCase(
            rule,
            "state-too-early",
            JAVADOC,
            "A's is-shutdown was true before any shutdown.",
            isFaulty ->
                new HistoryBuilder()
                    .startCall("A", "is-shutdown")
                    .applyIf(!isFaulty, history -> history.startCall("B", "shutdown"))
                    .endCall("A", true)),
        new SymptomCase(
            rule,
            "not-shut-down",
            JAVADOC,
            "A's is-shutdown was false after the pool had shut down.",
            isFaulty ->
                new HistoryBuilder()
                    .addCall("B", "shutdown")
                    .addCall("A", "is-shutdown", !isFaulty)),
        new SymptomCase(
            rule,
            "no-longer-terminated",
            JAVADOC,
            "A's is-terminated was false after the pool had reported termination.",
            isFaulty ->
                new HistoryBuilder()
                    .addCall("B", "shutdown")
                    .addCall("B", "await", true)
                    .addCall("A", "is-terminated", !isFaulty)),
        new SymptomCase(
            rule,
            "accepted-after-shutdown",
            JAVADOC,
            "A's execute was accepted after the pool had reported that it was shut down.",
            isFaulty ->
                new HistoryBuilder()
                    .startCall("B", "shutdown")
                    .addCall("A", "is-shutdown", true)
                    .addCall("A", "execute", isFaulty ? null : new RejectedExecutionException())));
  }

  private static Stream<SymptomCase> listAwaitCases() {
    String rule = "await-is-truthful";
    return Stream.of(
        new SymptomCase(
            rule,
            "true-too-early",
            JAVADOC,
            "A's await returned true before any shutdown.",
            isFaulty ->
                new HistoryBuilder()
                    .startCall("A", "await")
                    .applyIf(!isFaulty, history -> history.startCall("B", "shutdown"))
                    .endCall("A", true)),
        new SymptomCase(
            rule,
            "true-too-early",
            JAVADOC,
            "A's await returned true, and isTerminated then returned false.",
            isFaulty ->
                new HistoryBuilder()
                    .addCall("A", "shutdown")
                    .addCall("A", "await", true)
                    .addCall("A", "is-terminated", !isFaulty)),
        // The timeout is 100 ms, and the rule allows 1 ms for rounding.
        new SymptomCase(
            rule,
            "false-too-early",
            JAVADOC,
            "A's await-timed returned false before its timeout.",
            isFaulty ->
                new HistoryBuilder()
                    .startCall("A", "await-timed")
                    .advanceTime(isFaulty ? 98 : 99)
                    .endCall("A", false)),
        new SymptomCase(
            rule,
            "no-longer-terminated",
            JAVADOC,
            "A's await-timed returned false after the pool had reported termination.",
            isFaulty ->
                new HistoryBuilder()
                    .addCall("A", "shutdown")
                    .addCall("A", "is-terminated", isFaulty)
                    .startCall("A", "await-timed")
                    .advanceTime(100)
                    .endCall("A", false)));
  }

  private static Stream<SymptomCase> listShutdownNowCases() {
    String rule = "shutdown-now-stops";
    String strandedMessage =
        "task-1 was accepted and never ran, and shutdownNow did not return it.";
    return Stream.of(
        new SymptomCase(
            rule,
            "not-interrupted",
            CONVENTION,
            "task-1 started after shutdownNow had returned, and was not interrupted.",
            isFaulty ->
                new HistoryBuilder()
                    .addCall("A", "execute")
                    .addShutdownNow("A")
                    .startTask(1, "worker-1")
                    .applyIf(!isFaulty, history -> history.interruptTask(1, true))
                    .endTask(1)),
        new SymptomCase(
            rule,
            "not-interrupted",
            CONVENTION,
            "task-1 keeps running after shutdownNow has returned, and was not interrupted.",
            isFaulty ->
                new HistoryBuilder()
                    .addCall("A", "execute stubborn")
                    .startTask(1, "worker-1")
                    .addShutdownNow("A")
                    .applyIf(!isFaulty, history -> history.interruptTask(1, false))
                    .addSnapshot(LATCHES_CLOSED)),
        new SymptomCase(
            rule,
            "task-stranded",
            JAVADOC,
            strandedMessage,
            isFaulty ->
                new HistoryBuilder()
                    .addCall("A", "execute")
                    .addCall("A", "shutdown-now", Collections.nCopies(isFaulty ? 0 : 1, "wrapper"))
                    .addSnapshot(FINAL_QUIESCENCE)),
        new SymptomCase(
            rule,
            "task-lost",
            JAVADOC,
            strandedMessage + " A final shutdownNow found the pool empty.",
            isFaulty ->
                new HistoryBuilder()
                    .addCall("A", "execute")
                    .addShutdownNow("A", isFaulty ? new int[0] : new int[] {1})
                    .addSnapshot(FINAL_QUIESCENCE)
                    .setProvedEmpty()));
  }

  private static Stream<SymptomCase> listAfterShutdownCases() {
    String acceptedMessage = "A's execute began after shutdown had returned, and was not rejected.";
    return Stream.of(
        new SymptomCase(
            "rejects-after-shutdown",
            "accepted-after-shutdown",
            JAVADOC,
            acceptedMessage,
            isFaulty ->
                new HistoryBuilder()
                    .addCall("B", "shutdown")
                    .addCall("A", "execute", isFaulty ? null : new RejectedExecutionException())),
        new SymptomCase(
            "rejects-after-shutdown",
            "accepted-after-shutdown",
            JAVADOC,
            acceptedMessage,
            isFaulty ->
                new HistoryBuilder("rejection=discard")
                    .addCall("B", "shutdown")
                    .addCall("A", "execute")
                    .applyIf(isFaulty, history -> history.runTask(1))),
        new SymptomCase(
            "terminated-means-done",
            "ran-after-termination",
            JAVADOC,
            "task-1 was still running when the pool reported termination.",
            isFaulty ->
                new HistoryBuilder()
                    .addCall("A", "execute")
                    .addCall("A", "shutdown")
                    .startTask(1, "worker-1")
                    .startCall("A", "await")
                    .applyIf(!isFaulty, history -> history.endTask(1))
                    .endCall("A", true)),
        new SymptomCase(
            "terminated-means-done",
            "ran-after-termination",
            JAVADOC,
            "task-1 started after the pool reported termination.",
            isFaulty ->
                new HistoryBuilder()
                    .addCall("A", "execute")
                    .addCall("A", "shutdown")
                    .applyIf(!isFaulty, history -> history.runTask(1))
                    .addCall("A", "is-terminated", true)
                    .applyIf(isFaulty, history -> history.runTask(1))),
        new SymptomCase(
            "no-thread-leak",
            "worker-leaked",
            CONVENTION,
            "The pool reported termination, and worker-1 never ended.",
            isFaulty ->
                shutDownAfterTask("execute")
                    .addCall("A", "await", true)
                    .addSnapshot(AFTER_ROUND)
                    .applyIf(!isFaulty, history -> history.endThread("worker-1"))
                    .addSnapshot(AFTER_FINAL_QUERIES)));
  }

  /** Task 1, from {@code firstOperation}, decides whether {@code failure-is-contained} applies. */
  private static Stream<SymptomCase> listTerminationCases(String rule, String firstOperation) {
    return Stream.of(
        new SymptomCase(
            rule,
            "never-terminates",
            JAVADOC,
            "The pool is shut down with no task running, and never terminates.",
            isFaulty ->
                shutDownAfterTask(firstOperation)
                    .endThread("worker-1")
                    .addSnapshot(FINAL_QUIESCENCE)
                    .addCall(History.QUERY_CLIENT, "is-terminated", !isFaulty)
                    .addSnapshot(AFTER_FINAL_QUERIES)),
        new SymptomCase(
            rule,
            "never-terminates",
            CONVENTION,
            "The pool is shut down with no task running, and worker-1 never ended.",
            isFaulty ->
                shutDownAfterTask(firstOperation)
                    .applyIf(!isFaulty, history -> history.endThread("worker-1"))
                    .addSnapshot(FINAL_QUIESCENCE)
                    .addSnapshot(AFTER_FINAL_QUERIES)),
        new SymptomCase(
            rule,
            "terminates-when-polled",
            CONVENTION,
            "worker-1 ended only when the pool was queried.",
            isFaulty ->
                shutDownAfterTask(firstOperation)
                    .applyIf(!isFaulty, history -> history.endThread("worker-1"))
                    .addSnapshot(FINAL_QUIESCENCE)
                    .addCall(History.QUERY_CLIENT, "is-terminated", true)
                    .endThread("worker-1")
                    .addSnapshot(AFTER_FINAL_QUERIES)));
  }

  private static HistoryBuilder shutDownAfterTask(String firstOperation) {
    return new HistoryBuilder().addCall("A", firstOperation).runTask(1).addCall("A", "shutdown");
  }
}
