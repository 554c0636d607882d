package dev.poolcheck.contract.rules;

import static dev.poolcheck.contract.rules.SymptomDefinition.byConvention;
import static dev.poolcheck.contract.rules.SymptomDefinition.byJavadoc;

import dev.poolcheck.contract.history.History;
import dev.poolcheck.contract.history.TaskRecord;

final class TaskRunsOnce extends Rule {
  TaskRunsOnce() {
    super(
        new RuleDocumentation(
            "task-runs-once",
            "A task never runs twice, and is never both run and rejected or returned by shutdownNow.",
            """
            A caller that retries a rejected task, or one that `shutdownNow` returned, would run it a second time. Only
            `RejectedExecutionException` is a rejection: after the thread factory's own exception the task may still run.
            """,
            byJavadoc("ran-twice", "One submission runs its task more than once."),
            byJavadoc("ran-and-refused", "A rejected task runs."),
            byJavadoc("ran-and-handed-back", "A task that `shutdownNow` returned runs."),
            byJavadoc("refused-and-handed-back", "`shutdownNow` returns a rejected task."),
            byConvention("handed-back-twice", "`shutdownNow` returns one task more than once.")));
  }

  @Override
  void verifyHistory(HistoryAnalysis analysis, ViolationCollector collector) {
    for (TaskRecord task : analysis.getHistory().getTasks()) {
      int runCount = task.getRuns().size();
      int returnedCount = analysis.getAccounting().countTimesReturned(task);
      if (runCount > 0) {
        collector.checkCondition(
            runCount == 1, "ran-twice", () -> task + " ran " + runCount + " times.");
        collector.checkCondition(
            !task.isRejected(), "ran-and-refused", () -> task + " was rejected, and ran.");
        collector.checkCondition(
            returnedCount == 0,
            "ran-and-handed-back",
            () -> task + " was returned by shutdownNow, and ran.");
      }
      if (returnedCount > 0) {
        collector.checkCondition(
            !task.isRejected(),
            "refused-and-handed-back",
            () -> task + " was rejected, and also returned by shutdownNow.");
        collector.checkCondition(
            returnedCount == 1,
            "handed-back-twice",
            () -> task + " was returned by shutdownNow " + returnedCount + " times.");
      }
    }
    int returnedCount = analysis.getAccounting().countReturnedTasksBefore(History.NEVER);
    long unstartedCount =
        analysis.getHistory().getTasks().stream().filter(task -> task.getRuns().isEmpty()).count();
    if (returnedCount > 0) {
      collector.checkCondition(
          returnedCount <= unstartedCount,
          "ran-and-handed-back",
          () ->
              "shutdownNow returned "
                  + MessageFormats.formatCount(returnedCount, "task")
                  + ", but "
                  + unstartedCount
                  + " had not run.");
    }
  }
}
