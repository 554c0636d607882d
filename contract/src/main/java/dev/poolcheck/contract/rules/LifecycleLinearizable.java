package dev.poolcheck.contract.rules;

import static dev.poolcheck.contract.rules.SymptomDefinition.byJavadoc;

import dev.poolcheck.Trait;
import dev.poolcheck.contract.history.CallRecord;
import dev.poolcheck.contract.operation.Operation;
import dev.poolcheck.contract.operation.StateQuery;
import dev.poolcheck.contract.operation.SubmissionOperation;
import java.util.List;

final class LifecycleLinearizable extends Rule {
  LifecycleLinearizable() {
    super(
        new RuleDocumentation(
            "lifecycle-linearizable",
            "Submissions, shutdown, shutdownNow, isShutdown and isTerminated are linearizable, and the state is monotonic.",
            """
            The state is running, shut down or terminated. Each query reports the state at some moment during the call, and an
            accepted submission implies that the pool was running. As the state is monotonic, the calls are linearizable unless
            one reports an earlier state than a call that ended before it began, or a state that no call has yet requested.

            With `ACCEPTS_AFTER_SHUTDOWN`, the return of a shutdown implies nothing about the state.
            """,
            byJavadoc(
                "state-too-early", "`isShutdown` or `isTerminated` is true before any shutdown."),
            byJavadoc("not-shut-down", "`isShutdown` is false after the pool has shut down."),
            byJavadoc(
                "no-longer-terminated",
                "`isTerminated` is false after the pool has reported termination."),
            byJavadoc(
                "accepted-after-shutdown",
                "A task is accepted after the pool has reported that it is shut down.")));
  }

  @Override
  List<Operation> getAlternativeRequiredOperations() {
    return List.of(StateQuery.IS_SHUTDOWN, StateQuery.IS_TERMINATED);
  }

  @Override
  void verifyHistory(HistoryAnalysis analysis, ViolationCollector collector) {
    LifecycleTimestamps lifecycle = analysis.getLifecycle();
    long shutdownReportTime =
        Math.min(
            lifecycle.terminationReportTime(),
            LifecycleTimestamps.findEarliestTime(
                analysis.getHistory(),
                call -> call.isOperation(StateQuery.IS_SHUTDOWN) && call.hasReturnedValue(true),
                CallRecord::getEndTime));
    boolean acceptsAfterShutdown = analysis.hasTrait(Trait.ACCEPTS_AFTER_SHUTDOWN);
    long knownShutdownTime =
        acceptsAfterShutdown
            ? shutdownReportTime
            : Math.min(shutdownReportTime, lifecycle.shutdownReturnTime());
    for (CallRecord call : analysis.getHistory().getCalls()) {
      boolean isStateQuery =
          call.isOperation(StateQuery.IS_SHUTDOWN) || call.isOperation(StateQuery.IS_TERMINATED);
      if (isStateQuery && call.hasReturnedValue(true)) {
        collector.checkCondition(
            lifecycle.shutdownStartTime() < call.getEndTime(),
            "state-too-early",
            () -> call + " was true before any shutdown.");
      }
      if (call.isOperation(StateQuery.IS_SHUTDOWN) && call.getStartTime() > knownShutdownTime) {
        collector.checkCondition(
            !call.hasReturnedValue(false),
            "not-shut-down",
            () -> call + " was false after the pool had shut down.");
      } else if (call.isOperation(StateQuery.IS_TERMINATED)
          && call.getStartTime() > lifecycle.terminationReportTime()) {
        collector.checkCondition(
            !call.hasReturnedValue(false),
            "no-longer-terminated",
            () -> call + " was false after the pool had reported termination.");
      } else if (call.getOperation() instanceof SubmissionOperation
          && call.getStartTime() > shutdownReportTime
          && !acceptsAfterShutdown
          && !analysis.getAccounting().rejectsSilently()) {
        collector.checkCondition(
            !call.hasReturnedNormally(),
            "accepted-after-shutdown",
            () -> call + " was accepted after the pool had reported that it was shut down.");
      }
    }
  }
}
