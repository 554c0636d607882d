package dev.poolcheck.contract.rules;

import static dev.poolcheck.contract.rules.SymptomDefinition.byConvention;
import static dev.poolcheck.contract.rules.SymptomDefinition.byJavadoc;

import dev.poolcheck.contract.history.History;
import dev.poolcheck.contract.history.SettingKey;
import dev.poolcheck.contract.history.TaskRecord;
import dev.poolcheck.contract.history.ThreadSnapshot;
import java.util.List;

final class GrowsWhenNeeded extends Rule {
  GrowsWhenNeeded() {
    super(
        new RuleDocumentation(
            "grows-when-needed",
            "A task neither waits nor is rejected while the sizing policy requires another worker.",
            """
            In a quiescent, running pool, a task may wait only if max(core, 1) tasks are running; max, with
            `GROWS_BEFORE_QUEUEING`. An uncontended submission to a quiescent pool may be rejected or blocked only if the pool
            has max threads.

            Not a finding: overlapping submissions cause each other's rejection, or grow the pool late.
            """,
            byJavadoc("task-stranded", "An accepted task waits although no task is running."),
            byConvention(
                "task-waits",
                "A task waits while fewer tasks run than the sizing policy requires."),
            byConvention(
                "refused-below-max",
                "A submission is rejected or blocked while the pool has fewer than max threads.")));
  }

  @Override
  void verifyHistory(HistoryAnalysis analysis, ViolationCollector collector) {
    History history = analysis.getHistory();
    history
        .findSnapshot(ThreadSnapshot.Phase.LATCHES_CLOSED)
        .filter(latchesClosed -> analysis.isRunningNormallyAt(latchesClosed.time()))
        .ifPresent(
            latchesClosed -> {
              List<TaskRecord> waitingTasks =
                  analysis.getAccounting().findCertainlyWaitingTasks(latchesClosed.time());
              int runningCount = analysis.countRunningTasksAt(latchesClosed.time());
              int requiredCount = analysis.getEagerWorkerCount();
              // A pool that runs tasks in its callers does not control its concurrency.
              boolean usesCallers =
                  history.getRuns().stream()
                      .anyMatch(run -> run.isInCaller() && run.isRunningAt(latchesClosed.time()));
              if (runningCount + waitingTasks.size() > 0 && !usesCallers) {
                collector.checkAtSnapshot(
                    latchesClosed,
                    waitingTasks.isEmpty() || runningCount >= requiredCount,
                    runningCount == 0 ? "task-stranded" : "task-waits",
                    runningCount == 0 ? Basis.JAVADOC : Basis.CONVENTION,
                    () ->
                        MessageFormats.formatList(waitingTasks)
                            + " waited with "
                            + MessageFormats.formatCount(runningCount, "task")
                            + " running; the sizing policy requires "
                            + requiredCount
                            + ".");
              }
            });
    if (history.readsSetting(SettingKey.MAX)) {
      for (UncontendedSubmission submission : UncontendedSubmission.findAll(analysis)) {
        int threadCount = history.getPoolThreads(submission.before()).size();
        int max = analysis.getSettings().max();
        if (threadCount < max) {
          submission.checkAccepted(
              collector,
              "refused-below-max",
              () ->
                  "the pool had "
                      + MessageFormats.formatCount(threadCount, "thread")
                      + " and max is "
                      + max);
        }
      }
    }
  }
}
