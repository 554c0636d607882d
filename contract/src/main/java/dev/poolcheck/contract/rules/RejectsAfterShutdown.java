package dev.poolcheck.contract.rules;

import static dev.poolcheck.contract.rules.SymptomDefinition.byJavadoc;

import dev.poolcheck.Trait;
import dev.poolcheck.contract.history.CallRecord;
import dev.poolcheck.contract.history.TaskRecord;
import dev.poolcheck.contract.operation.Operation;
import dev.poolcheck.contract.operation.Shutdown;
import java.util.List;

final class RejectsAfterShutdown extends Rule {
  RejectsAfterShutdown() {
    super(
        new RuleDocumentation(
            "rejects-after-shutdown",
            "A submission that begins after shutdown has returned is rejected.",
            """
            The submission must throw, and its task must not run. Under a policy that discards or runs in the caller, the
            submission may return normally, and the task must still not run.

            With `ACCEPTS_AFTER_SHUTDOWN`, the rule applies once the pool has reported termination.
            """,
            byJavadoc(
                "accepted-after-shutdown",
                "A task submitted after shutdown has returned is accepted, or runs.")));
  }

  @Override
  List<Operation> getAlternativeRequiredOperations() {
    return List.of(Shutdown.values());
  }

  @Override
  void verifyHistory(HistoryAnalysis analysis, ViolationCollector collector) {
    LifecycleTimestamps lifecycle = analysis.getLifecycle();
    long rejectionStartTime =
        analysis.hasTrait(Trait.ACCEPTS_AFTER_SHUTDOWN)
            ? lifecycle.terminationReportTime()
            : lifecycle.shutdownReturnTime();
    for (TaskRecord task : analysis.getHistory().getTasks()) {
      CallRecord call = task.getSubmission();
      if (call.getStartTime() > rejectionStartTime) {
        boolean isAccepted =
            !task.getRuns().isEmpty()
                || (call.hasReturnedNormally() && !analysis.getAccounting().rejectsSilently());
        collector.checkCondition(
            !isAccepted,
            "accepted-after-shutdown",
            () -> call + " began after shutdown had returned, and was not rejected.");
      }
    }
  }
}
