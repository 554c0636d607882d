package dev.poolcheck.contract.rules;

import static dev.poolcheck.contract.rules.SymptomDefinition.byConvention;

import dev.poolcheck.Trait;
import dev.poolcheck.contract.history.TaskRunRecord;
import dev.poolcheck.contract.operation.FutureCancel;
import java.util.Optional;

final class InterruptStaysWithTask extends Rule {
  InterruptStaysWithTask() {
    super(
        new RuleDocumentation(
            "interrupt-stays-with-task",
            "No task starts with another's interrupt, and an orderly shutdown interrupts none.",
            """
            A task may observe an interrupt only after `shutdownNow` has begun, or when its own future is being cancelled.

            Not a finding: a task that runs in its caller shares the caller's interrupt status. With `SHUTDOWN_DISCARDS_QUEUE`, the
            orderly shutdown may interrupt too.
            """,
            byConvention(
                "stray-interrupt",
                "A task is interrupted without `shutdownNow` or its own cancellation.")));
  }

  @Override
  void verifyHistory(HistoryAnalysis analysis, ViolationCollector collector) {
    LifecycleTimestamps lifecycle = analysis.getLifecycle();
    long interruptsAllowedTime =
        analysis.hasTrait(Trait.SHUTDOWN_DISCARDS_QUEUE)
            ? lifecycle.shutdownStartTime()
            : lifecycle.shutdownNowStartTime();
    for (TaskRunRecord run : analysis.getHistory().getRuns()) {
      if (!run.isInCaller()
          && run.getStartTime() < interruptsAllowedTime
          && !mayBeCancelled(analysis, run)
          && !runsNestedTask(analysis, run)) {
        boolean isUninterrupted = run.getInterruptTime() >= interruptsAllowedTime;
        collector.checkCondition(
            isUninterrupted,
            "stray-interrupt",
            () ->
                run.getTask()
                    + (run.wasInterruptedAtStart() ? " started with" : " received")
                    + " an interrupt that was not meant for it.");
      }
    }
  }

  private static boolean mayBeCancelled(HistoryAnalysis analysis, TaskRunRecord run) {
    return TaskAccounting.isBulkSubmission(run.getTask().getSubmission())
        || analysis.getHistory().getCalls().stream()
            .anyMatch(
                call ->
                    call.isOperation(FutureCancel.WITH_INTERRUPT)
                        && call.getTargetTask().equals(Optional.of(run.getTask())));
  }

  /** A task that ran inside {@code run} may have set their thread's interrupt status. */
  private static boolean runsNestedTask(HistoryAnalysis analysis, TaskRunRecord run) {
    return analysis.getHistory().getRuns().stream()
        .anyMatch(
            other ->
                other != run
                    && other.getThread() == run.getThread()
                    && run.isRunningAt(other.getStartTime()));
  }
}
