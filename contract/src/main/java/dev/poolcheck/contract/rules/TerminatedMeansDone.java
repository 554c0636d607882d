package dev.poolcheck.contract.rules;

import static dev.poolcheck.contract.rules.SymptomDefinition.byJavadoc;

import dev.poolcheck.contract.history.History;
import dev.poolcheck.contract.history.TaskRunRecord;
import dev.poolcheck.contract.operation.AwaitTermination;
import dev.poolcheck.contract.operation.Operation;
import dev.poolcheck.contract.operation.StateQuery;
import java.util.List;

final class TerminatedMeansDone extends Rule {
  TerminatedMeansDone() {
    super(
        new RuleDocumentation(
            "terminated-means-done",
            "No task runs or starts after termination is reported.",
            """
            Termination is reported when `isTerminated` or `awaitTermination` returns true. Callers then release the resources that the tasks use.

            Not a finding: a task that runs in its caller.
            """,
            byJavadoc(
                "ran-after-termination",
                "A task is running, or starts, after the pool has reported termination.")));
  }

  @Override
  List<Operation> getAlternativeRequiredOperations() {
    return List.of(StateQuery.IS_TERMINATED, AwaitTermination.UNTIMED);
  }

  @Override
  void verifyHistory(HistoryAnalysis analysis, ViolationCollector collector) {
    long reportTime = analysis.getLifecycle().terminationReportTime();
    for (TaskRunRecord run : analysis.getHistory().getRuns()) {
      if (reportTime != History.NEVER && !run.isInCaller()) {
        collector.checkCondition(
            run.getEndTime() < reportTime,
            "ran-after-termination",
            () ->
                run.getTask()
                    + (run.getStartTime() < reportTime
                        ? " was still running when"
                        : " started after")
                    + " the pool reported termination.");
      }
    }
  }
}
