package dev.poolcheck.contract.rules;

import dev.poolcheck.Trait;
import dev.poolcheck.contract.history.CallRecord;
import dev.poolcheck.contract.history.History;
import dev.poolcheck.contract.history.TaskRecord;
import dev.poolcheck.contract.history.ThreadSnapshot;
import dev.poolcheck.contract.stage.ThreadState;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * A submission to a quiescent, running pool that overlaps no other state change. Overlapping
 * submissions may cause each other's rejection or grow the pool late, so only these are checked for
 * rejection and growth.
 *
 * @param before the last snapshot before {@code call}
 * @param blockedAt the snapshot at which {@code call} was still blocked, after time was advanced
 */
record UncontendedSubmission(
    CallRecord call,
    ThreadSnapshot before,
    boolean isRejected,
    Optional<ThreadSnapshot> blockedAt) {
  static List<UncontendedSubmission> findAll(HistoryAnalysis analysis) {
    List<UncontendedSubmission> submissions = new ArrayList<>();
    for (TaskRecord task : analysis.getHistory().getTasks()) {
      CallRecord call = task.getSubmission();
      if (!call.isFromTask() && !TaskAccounting.isBulkSubmission(call)) {
        analysis
            .findSnapshotBefore(call.getStartTime())
            .flatMap(before -> findForTask(analysis, task, before))
            .ifPresent(submissions::add);
      }
    }
    return submissions;
  }

  private static Optional<UncontendedSubmission> findForTask(
      HistoryAnalysis analysis, TaskRecord task, ThreadSnapshot before) {
    CallRecord call = task.getSubmission();
    Optional<ThreadSnapshot> blockedAt =
        analysis
            .getHistory()
            .findSnapshot(ThreadSnapshot.Phase.LATCHES_CLOSED)
            .filter(
                latchesClosed ->
                    call.isPendingAt(latchesClosed.time()) && !analysis.hasRunTaskInside(call));
    long endTime =
        Math.min(
            blockedAt.map(ThreadSnapshot::time).orElse(call.getEndTime()), task.getStartTime());
    boolean isUncontended =
        analysis.getHistory().getCalls().stream()
                .noneMatch(
                    other ->
                        other != call
                            && other.overlapsInterval(before.time(), endTime)
                            && changesPoolState(other))
            && analysis.getHistory().getRuns().stream()
                .noneMatch(run -> before.time() < run.getEndTime() && run.getEndTime() < endTime)
            && before.threads().stream()
                .noneMatch(thread -> thread.status() == ThreadState.Status.SPINNING);
    if (endTime == History.NEVER
        || !isUncontended
        || !analysis.isRunningNormallyAt(endTime)
        || call.wasInterruptedAtStart()) {
      return Optional.empty();
    }
    boolean isRejected =
        task.isRejected()
            || wasRejectedThroughFuture(analysis, task, before)
            || (analysis.hasRunTaskInside(call) && !analysis.hasTrait(Trait.RUNS_IN_CALLER));
    return Optional.of(new UncontendedSubmission(call, before, isRejected, blockedAt));
  }

  private static boolean changesPoolState(CallRecord other) {
    return !other.getOperation().isReadOnly();
  }

  /** Requires an idle pool and no later call: otherwise the pool may have shed an accepted task. */
  private static boolean wasRejectedThroughFuture(
      HistoryAnalysis analysis, TaskRecord task, ThreadSnapshot before) {
    CallRecord call = task.getSubmission();
    return task.isRejectedThroughFuture()
        && analysis.countRunningTasksAt(before.time()) == 0
        && analysis.getHistory().getThreadFailureTimes().isEmpty()
        && analysis.getHistory().getCalls().stream()
            .noneMatch(
                other ->
                    other != call
                        && other.getEndTime() > call.getStartTime()
                        && changesPoolState(other));
  }

  /** Checks that the pool accepted the task; {@code capacityDescription} says why it had to. */
  void checkAccepted(
      ViolationCollector collector, String symptom, Supplier<String> capacityDescription) {
    String outcome =
        call.getTasks().get(0).getRuns().isEmpty()
            ? " was rejected"
            : " ran its task in the caller";
    collector.checkCondition(
        !isRejected, symptom, () -> call + outcome + " though " + capacityDescription.get() + ".");
    blockedAt.ifPresent(
        latchesClosed ->
            collector.checkAtSnapshot(
                latchesClosed,
                false,
                symptom,
                () -> call + " stays blocked though " + capacityDescription.get() + "."));
  }
}
