package dev.poolcheck.contract.rules;

import static dev.poolcheck.contract.rules.SymptomDefinition.byJavadoc;

import dev.poolcheck.contract.history.CallRecord;
import dev.poolcheck.contract.operation.AwaitTermination;
import dev.poolcheck.contract.operation.Operation;
import dev.poolcheck.contract.operation.StateQuery;
import java.time.Duration;
import java.util.List;

final class AwaitIsTruthful extends Rule {
  /** A pool may store its deadline in whole milliseconds. */
  private static final Duration ROUNDING_TOLERANCE = Duration.ofMillis(1);

  AwaitIsTruthful() {
    super(
        new RuleDocumentation(
            "await-is-truthful",
            "awaitTermination is true only if the pool has terminated, and false only after its timeout.",
            """
            A result of true requires an earlier shutdown, and no later `isTerminated` may contradict it. A result of false
            requires that the whole timeout has elapsed, less one millisecond for rounding, and that termination was not
            reported earlier.
            """,
            byJavadoc(
                "true-too-early",
                "`awaitTermination` returns true before the pool has terminated."),
            byJavadoc(
                "false-too-early",
                "`awaitTermination` returns false before its timeout has elapsed."),
            byJavadoc(
                "no-longer-terminated",
                "`awaitTermination` returns false after the pool has reported termination.")));
  }

  @Override
  List<Operation> getAlternativeRequiredOperations() {
    return List.of(AwaitTermination.UNTIMED);
  }

  @Override
  void verifyHistory(HistoryAnalysis analysis, ViolationCollector collector) {
    for (CallRecord call : analysis.getHistory().getCalls()) {
      if (!(call.getOperation() instanceof AwaitTermination await)) {
        continue;
      }
      if (call.hasReturnedValue(true)) {
        boolean isContradicted =
            analysis.getHistory().getCalls().stream()
                .anyMatch(
                    laterCall ->
                        laterCall.getStartTime() > call.getEndTime()
                            && laterCall.isOperation(StateQuery.IS_TERMINATED)
                            && laterCall.hasReturnedValue(false));
        collector.checkCondition(
            analysis.getLifecycle().shutdownStartTime() < call.getEndTime() && !isContradicted,
            "true-too-early",
            () ->
                call
                    + (isContradicted
                        ? " returned true, and isTerminated then returned false."
                        : " returned true before any shutdown."));
      } else if (call.hasReturnedValue(false)) {
        collector.checkCondition(
            call.getDuration()
                    .plus(ROUNDING_TOLERANCE)
                    .compareTo(await.getTimeout(analysis.getSettings().keepAlive()))
                >= 0,
            "false-too-early",
            () -> call + " returned false before its timeout.");
        collector.checkCondition(
            call.getStartTime() < analysis.getLifecycle().terminationReportTime(),
            "no-longer-terminated",
            () -> call + " returned false after the pool had reported termination.");
      }
    }
  }
}
