package dev.poolcheck.contract.rules;

import static dev.poolcheck.contract.history.ThreadSnapshot.Phase.AFTER_FINAL_QUERIES;
import static dev.poolcheck.contract.history.ThreadSnapshot.Phase.AFTER_ROUND;
import static dev.poolcheck.contract.history.ThreadSnapshot.Phase.FINAL_QUIESCENCE;
import static dev.poolcheck.contract.rules.Basis.JAVADOC;

import dev.poolcheck.contract.history.FutureState;
import dev.poolcheck.contract.history.InjectedFailure.InjectedException;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.stream.Stream;

/** Cases for {@code future-completes}. */
final class FutureSymptomCases {
  private FutureSymptomCases() {}

  private static final String RULE = "future-completes";
  private static final String WRONG_OUTCOME_MESSAGE =
      "The future of task-1 does not hold the task's outcome.";

  static Stream<SymptomCase> listCases() {
    return Stream.of(
        new SymptomCase(
            RULE,
            "returned-early",
            JAVADOC,
            "A's invoke-all returned with a future that is not done.",
            isFaulty ->
                new HistoryBuilder()
                    .startCall("A", "invoke-all")
                    .runTask(1)
                    .runTask(2)
                    .endCall("A", isFaulty ? 1 : 2)),
        new SymptomCase(
            RULE,
            "gave-up-early",
            JAVADOC,
            "A's invoke-any failed though one of its tasks could succeed.",
            isFaulty ->
                new HistoryBuilder()
                    .startCall("A", isFaulty ? "invoke-any throw" : "invoke-any error")
                    .runTask(1)
                    .runTask(2)
                    .endCall("A", new ExecutionException(new InjectedException(null)))),
        new SymptomCase(
            RULE,
            "wrong-outcome",
            JAVADOC,
            "A's invoke-any returned a value that none of its tasks returned.",
            isFaulty ->
                new HistoryBuilder()
                    .addCall("B", "submit")
                    .runTask(1)
                    .startCall("A", "invoke-any")
                    .runTask(2)
                    .endCallWithValueOf("A", isFaulty ? 1 : 2)),
        new SymptomCase(
            RULE,
            "wrong-outcome",
            JAVADOC,
            WRONG_OUTCOME_MESSAGE,
            isFaulty ->
                new HistoryBuilder()
                    .addCall("A", "submit")
                    .addCall("B", "submit")
                    .runTask(1)
                    .runTask(2)
                    .startCall("A", "get")
                    .endCallWithValueOf("A", isFaulty ? 2 : 1)),
        new SymptomCase(
            RULE,
            "wrong-outcome",
            JAVADOC,
            WRONG_OUTCOME_MESSAGE,
            isFaulty -> {
              HistoryBuilder history =
                  new HistoryBuilder()
                      .addCall("A", "submit throw")
                      .addCall("B", "submit throw")
                      .runTask(1)
                      .runTask(2);
              var failure = new InjectedException(history.getTask(isFaulty ? 2 : 1));
              return history.addCall("A", "get", new ExecutionException(failure));
            }),
        // A successful cancel forbids a value only if the task had certainly not started.
        new SymptomCase(
            RULE,
            "wrong-outcome",
            JAVADOC,
            WRONG_OUTCOME_MESSAGE,
            isFaulty ->
                new HistoryBuilder()
                    .addCall("A", "submit")
                    .addCall("A", "cancel", true)
                    .applyIf(isFaulty, history -> history.addSnapshot(AFTER_ROUND))
                    .runTask(1)
                    .startCall("A", "get")
                    .endCallWithValueOf("A", 1)),
        new SymptomCase(
            RULE,
            "wrong-outcome",
            JAVADOC,
            "The future of task-1 is cancelled, though no call of cancel succeeded.",
            isFaulty ->
                new HistoryBuilder()
                    .addCall("A", "submit")
                    .addCall("A", "cancel", !isFaulty)
                    .addCall("A", "get", new CancellationException())),
        new SymptomCase(
            RULE,
            "waiter-not-woken",
            JAVADOC,
            "B's get still waits though task-1 is done.",
            isFaulty ->
                new HistoryBuilder()
                    .addCall("A", "submit")
                    .startCall("B", "get")
                    .runTask(1)
                    .applyIf(!isFaulty, history -> history.endCallWithValueOf("B", 1))
                    .addSnapshot(FINAL_QUIESCENCE)),
        new SymptomCase(
            RULE,
            "future-pending",
            JAVADOC,
            "The future of task-1 is still pending though the task is done.",
            isFaulty ->
                new HistoryBuilder()
                    .addCall("A", "submit")
                    .applyIf(
                        isFaulty,
                        history -> history.runTask(1).endThread("worker-1").addShutdownNow("A"))
                    .applyIf(!isFaulty, history -> history.addShutdownNow("A", 1))
                    .addSnapshot(FINAL_QUIESCENCE)
                    .setFutureState(1, new FutureState.Pending())
                    .addSnapshot(AFTER_FINAL_QUERIES)));
  }
}
