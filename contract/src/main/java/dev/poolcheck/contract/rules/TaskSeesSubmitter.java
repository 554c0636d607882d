package dev.poolcheck.contract.rules;

import static dev.poolcheck.contract.rules.SymptomDefinition.byJavadoc;

import dev.poolcheck.contract.history.CallRecord;
import dev.poolcheck.contract.history.TaskRecord;
import dev.poolcheck.contract.history.TaskRunRecord;
import java.util.List;

final class TaskSeesSubmitter extends Rule {
  TaskSeesSubmitter() {
    super(
        new RuleDocumentation(
                "task-sees-submitter",
                "Writes before a submission are visible to the task, and the task's writes to the thread that gets its result.",
                """
                A scheduler cannot produce a stale read, so the explorer tracks the pool's own synchronisation and checks for the
                happens-before edge. It counts every atomic access as ordering, so it misses a publication that is too weak only in
                its memory mode. Stress tests do not check this rule, because recording their history would add the missing edge.
                """,
                byJavadoc(
                    "submit-not-ordered", "A submission does not happen-before its task's start."),
                byJavadoc(
                    "result-not-ordered",
                    "A task's end does not happen-before the retrieval of its result."))
            .withReferences(List.of("VNA00-J"), 567));
  }

  @Override
  void verifyHistory(HistoryAnalysis analysis, ViolationCollector collector) {
    if (!analysis.getHistory().isExact()) {
      return;
    }
    for (TaskRunRecord run : analysis.getHistory().getRuns()) {
      collector.checkCondition(
          run.isOrderedAfterSubmission(),
          "submit-not-ordered",
          () ->
              "Nothing orders "
                  + run.getTask().getSubmission()
                  + " before the start of "
                  + run.getTask()
                  + ".");
    }
    for (CallRecord call : analysis.getHistory().getCalls()) {
      if (call.getResult() instanceof TaskRecord task) {
        collector.checkCondition(
            call.isOrderedAfterTask(),
            "result-not-ordered",
            () -> "Nothing orders the end of " + task + " before " + call + ".");
      }
    }
  }
}
