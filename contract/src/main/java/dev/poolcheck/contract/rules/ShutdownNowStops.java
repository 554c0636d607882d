package dev.poolcheck.contract.rules;

import static dev.poolcheck.contract.rules.SymptomDefinition.byConvention;

import dev.poolcheck.Trait;
import dev.poolcheck.contract.history.CallRecord;
import dev.poolcheck.contract.history.History;
import dev.poolcheck.contract.history.TaskRunRecord;
import dev.poolcheck.contract.history.ThreadSnapshot;
import dev.poolcheck.contract.operation.Operation;
import dev.poolcheck.contract.operation.Shutdown;
import java.util.List;

final class ShutdownNowStops extends Rule {
  ShutdownNowStops() {
    super(
        new RuleDocumentation(
                "shutdown-now-stops",
                "After shutdownNow, each accepted task has ended, is interrupted or is returned, and none starts uninterrupted.",
                """
            This holds after an orderly shutdown too. The Javadoc requires the list of waiting tasks, and only a best effort to
            stop the running ones; interrupting them is the convention. In a trial with a thread failure, the rule checks only
            the interrupts.

            Not a finding: a task that runs in its caller, or one whose future the pool cancelled.
            `SHUTDOWN_NOW_DOES_NOT_INTERRUPT` and `SHUTDOWN_NOW_RETURNS_NOTHING` each disable the check that they name.
            """,
                byConvention(
                    "not-interrupted",
                    "A task runs after `shutdownNow` has returned, and is not interrupted."))
            .withSymptoms(AcceptedTaskRuns.SYMPTOMS));
  }

  @Override
  List<Operation> getAlternativeRequiredOperations() {
    return List.of(Shutdown.NOW);
  }

  @Override
  void verifyHistory(HistoryAnalysis analysis, ViolationCollector collector) {
    long firstReturnTime = analysis.getLifecycle().shutdownNowReturnTime();
    if (firstReturnTime == History.NEVER || analysis.getHistory().getTasks().isEmpty()) {
      return;
    }
    AcceptedTaskRuns.checkNoneStranded(analysis, collector, ", and shutdownNow did not return it");
    if (analysis.hasTrait(Trait.SHUTDOWN_NOW_DOES_NOT_INTERRUPT)) {
      return;
    }
    for (TaskRunRecord run : analysis.getHistory().getRuns()) {
      if (run.isInCaller()) {
        continue;
      }
      // If two calls overlap, the first to return may have left the interrupts to the other.
      long lastReturnTime =
          analysis.getHistory().getCalls().stream()
              .filter(
                  call -> call.isOperation(Shutdown.NOW) && call.getStartTime() < firstReturnTime)
              .mapToLong(CallRecord::getEndTime)
              .max()
              .orElse(firstReturnTime);
      if (run.getStartTime() > lastReturnTime && run.getEndTime() != History.NEVER) {
        collector.checkCondition(
            run.wasInterruptedAtStart(),
            "not-interrupted",
            () ->
                run.getTask()
                    + " started after shutdownNow had returned, and was not interrupted.");
      }
      for (ThreadSnapshot snapshot : analysis.getQuiescentSnapshots()) {
        if (snapshot.time() > lastReturnTime
            && run.isRunningAt(snapshot.time())
            && run.getTask().getKind().waitsOnLatch()) {
          collector.checkAtSnapshot(
              snapshot,
              run.getInterruptTime() < snapshot.time()
                  || run.getTask().getKind().getCallback().isPresent(),
              "not-interrupted",
              () ->
                  run.getTask()
                      + " keeps running after shutdownNow has returned, and was not interrupted.");
        }
      }
    }
  }
}
