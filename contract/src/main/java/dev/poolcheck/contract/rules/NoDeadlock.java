package dev.poolcheck.contract.rules;

import static dev.poolcheck.contract.rules.SymptomDefinition.byConvention;
import static dev.poolcheck.contract.rules.SymptomDefinition.byJavadoc;

import dev.poolcheck.contract.history.CallRecord;
import dev.poolcheck.contract.history.History;
import dev.poolcheck.contract.history.ThreadSnapshot;
import dev.poolcheck.contract.operation.InvokeAny;
import dev.poolcheck.contract.operation.Operation;
import dev.poolcheck.contract.operation.SubmissionOperation;
import dev.poolcheck.contract.operation.WaitCondition;
import java.util.List;

final class NoDeadlock extends Rule {
  NoDeadlock() {
    super(
        new RuleDocumentation(
                "no-deadlock",
                "Every call returns once nothing in the scenario blocks it.",
                """
                Checked once the pool is quiescent and every latch is released. A call that waits for a condition counts only if
                that condition holds: its tasks have ended, the pool is idle, or the pool has terminated. Otherwise the violation
                belongs to the rule about that condition, such as `accepted-task-runs`.

                Not a finding: a task blocks in a submission to its own full pool, when the pool's policy is to block.
                """,
                byJavadoc(
                    "*-hangs", "A method of an executor interface or of `Future` never returns."),
                byConvention("*-hangs", "`poolSize`, `queued` or `awaitIdle` never returns."))
            .withReferences(List.of("LCK09-J"), 833));
  }

  @Override
  void verifyHistory(HistoryAnalysis analysis, ViolationCollector collector) {
    ThreadSnapshot finalSnapshot = analysis.findFinalSnapshot().orElse(null);
    if (finalSnapshot == null || analysis.isTaskBlockedOnOwnPool(finalSnapshot)) {
      return;
    }
    ThreadSnapshot afterQueries =
        analysis
            .getHistory()
            .findSnapshot(ThreadSnapshot.Phase.AFTER_FINAL_QUERIES)
            .orElse(finalSnapshot);
    for (CallRecord call : analysis.getHistory().getCalls()) {
      ThreadSnapshot nextSnapshot =
          call.getStartTime() < finalSnapshot.time() ? finalSnapshot : afterQueries;
      if (call.getOperation().callsPool()) {
        collector.checkAtSnapshot(
            call.waitsFor(WaitCondition.TERMINATION) ? afterQueries : nextSnapshot,
            !call.isPendingAt(nextSnapshot.time())
                || hasReasonToWait(analysis, call, finalSnapshot),
            getSymptom(call),
            Basis.forOperation(call.getOperation()),
            () -> call + " never returns.");
      }
    }
  }

  /**
   * {@code execute}, {@code submit} and {@code schedule} share a code path, and therefore a
   * symptom.
   */
  private static String getSymptom(CallRecord call) {
    boolean isSingleSubmission =
        call.getOperation() instanceof SubmissionOperation
            && !TaskAccounting.isBulkSubmission(call);
    return (isSingleSubmission ? "submit" : call.getOperation().getVerb()) + "-hangs";
  }

  private static boolean hasReasonToWait(
      HistoryAnalysis analysis, CallRecord call, ThreadSnapshot finalSnapshot) {
    Operation operation = call.getOperation();
    TaskAccounting accounting = analysis.getAccounting();
    boolean hasUnrecoveredThreadFailure =
        !analysis.getHistory().getThreadFailureTimes().isEmpty()
            && !accounting.hasRecoveryAfterThreadFailure();
    if (call.waitsFor(WaitCondition.FUTURE)) {
      return true; // Checked by future-completes.
    } else if (call.waitsFor(WaitCondition.TERMINATION)) {
      return analysis.getLifecycle().terminationReportTime() == History.NEVER;
    } else if (call.waitsFor(WaitCondition.IDLENESS)) {
      return hasUnrecoveredThreadFailure
          || analysis.getHistory().getTasks().stream()
              .anyMatch(
                  task ->
                      task.getEndTime() == History.NEVER
                          && (!task.getRuns().isEmpty()
                              || accounting.findStrandedTasks(finalSnapshot).contains(task)));
    } else if (TaskAccounting.isBulkSubmission(call)) {
      boolean hasSuccessfulTask =
          operation instanceof InvokeAny
              && call.getTasks().stream()
                  .anyMatch(
                      task ->
                          task.getEndTime() != History.NEVER && !task.getKind().throwsFailure());
      return !hasSuccessfulTask
          && call.getTasks().stream().anyMatch(task -> task.getEndTime() == History.NEVER);
    }
    return operation instanceof SubmissionOperation
        && hasUnrecoveredThreadFailure
        && analysis.blocksWhenFull()
        && analysis.getLifecycle().shutdownNowReturnTime() == History.NEVER;
  }
}
