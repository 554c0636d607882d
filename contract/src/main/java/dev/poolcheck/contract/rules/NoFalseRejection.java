package dev.poolcheck.contract.rules;

import static dev.poolcheck.contract.rules.SymptomDefinition.byConvention;

import dev.poolcheck.contract.history.CallRecord;
import dev.poolcheck.contract.history.History;
import dev.poolcheck.contract.history.SettingKey;
import dev.poolcheck.contract.history.TaskRecord;

final class NoFalseRejection extends Rule {
  NoFalseRejection() {
    super(
        new RuleDocumentation(
            "no-false-rejection",
            "A running pool with remaining capacity accepts a task.",
            """
            An uncontended submission to a quiescent pool must be neither rejected nor blocked if the queue has remaining
            capacity, or if the pool has no task at all. The first submission to a new pool must not be rejected either. Running
            the task in its caller counts as a rejection, unless the pool declares `RUNS_IN_CALLER`. So does an idle pool that
            fails the future with `RejectedExecutionException`.

            Not a finding: overlapping submissions cause each other's rejection; a cancelled task stays in the queue; a pool
            with no queue rejects a task that races its workers' keep-alive.
            """,
            byConvention(
                "refused-with-room",
                "A submission is rejected or blocked although the pool has remaining capacity.")));
  }

  @Override
  void verifyHistory(HistoryAnalysis analysis, ViolationCollector collector) {
    History history = analysis.getHistory();
    int capacity = analysis.getSettings().queueCapacity();
    boolean hasQueue = history.readsSetting(SettingKey.QUEUE_CAPACITY);
    for (UncontendedSubmission submission : UncontendedSubmission.findAll(analysis)) {
      long snapshotTime = submission.before().time();
      int queuedCount =
          analysis.getAccounting().countPossiblyQueuedTasks(snapshotTime, snapshotTime);
      if (hasQueue && queuedCount < capacity) {
        submission.checkAccepted(
            collector,
            "refused-with-room",
            () -> "the queue held " + queuedCount + " of " + capacity);
      } else if (history.isExact()
          && queuedCount + analysis.countRunningTasksAt(snapshotTime) == 0
          && !followsTimeout(history, submission)) {
        submission.checkAccepted(collector, "refused-with-room", () -> "the pool was idle");
      }
    }
    if (!history.getTasks().isEmpty()) {
      TaskRecord firstTask = history.getTasks().get(0);
      CallRecord call = firstTask.getSubmission();
      // Workers that create() started may not be waiting yet, so only a queue guarantees capacity.
      if (hasQueue
          && analysis.isRunningNormallyAt(call.getEndTime())
          && analysis.getAccounting().countPossiblyQueuedTasks(0, call.getEndTime()) == 1
          && analysis.findInterruptsOf(call).findAny().isEmpty()) {
        collector.checkCondition(
            !firstTask.isRejected(),
            "refused-with-room",
            () -> call + " was rejected by a new pool.");
      }
    }
  }

  /**
   * Returns true if time elapsed between the snapshot and {@code submission}. A worker may then be
   * retiring, so the pool is not quiescent.
   */
  private static boolean followsTimeout(History history, UncontendedSubmission submission) {
    return history.getCalls().stream()
        .filter(
            call ->
                submission.before().time() < call.getEndTime()
                    && call.getEndTime() < submission.call().getStartTime())
        .anyMatch(call -> call.getDuration().toMillis() > 0);
  }
}
