package dev.poolcheck.contract.rules;

import dev.poolcheck.Rejection;
import dev.poolcheck.Trait;
import dev.poolcheck.contract.history.CallRecord;
import dev.poolcheck.contract.history.FutureState;
import dev.poolcheck.contract.history.History;
import dev.poolcheck.contract.history.SettingKey;
import dev.poolcheck.contract.history.TaskRecord;
import dev.poolcheck.contract.history.ThreadSnapshot;
import dev.poolcheck.contract.operation.FutureCancel;
import dev.poolcheck.contract.operation.Shutdown;
import dev.poolcheck.contract.operation.SubmissionOperation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Determines which tasks the pool accepted, and which of those it need not run. */
final class TaskAccounting {
  private final History history;
  private final Set<Trait> traits;
  private final LifecycleTimestamps lifecycle;
  private final List<@Nullable Object> returnedByShutdownNow = new ArrayList<>();

  TaskAccounting(History history, Set<Trait> traits, LifecycleTimestamps lifecycle) {
    this.history = history;
    this.traits = traits;
    this.lifecycle = lifecycle;
    for (CallRecord call : history.getCalls()) {
      if (call.isOperation(Shutdown.NOW) && call.getResult() instanceof List<?> tasks) {
        returnedByShutdownNow.addAll(tasks);
      }
    }
  }

  Rejection getRejectionPolicy() {
    return history.readsSetting(SettingKey.REJECTION)
        ? history.getScenario().settings().rejection()
        : Rejection.THROW;
  }

  /** Returns true if a submission that is rejected after shutdown may return normally. */
  boolean rejectsSilently() {
    return traits.contains(Trait.DISCARDS_WHEN_FULL)
        || (getRejectionPolicy() != Rejection.THROW && getRejectionPolicy() != Rejection.BLOCK);
  }

  /** Counts the elements that calls of {@code shutdownNow} returned before {@code time}. */
  int countReturnedTasksBefore(long time) {
    return history.getCalls().stream()
        .filter(call -> call.isOperation(Shutdown.NOW) && call.getEndTime() < time)
        .mapToInt(call -> call.getResult() instanceof List<?> tasks ? tasks.size() : 0)
        .sum();
  }

  int countTimesReturned(TaskRecord task) {
    return (int) returnedByShutdownNow.stream().filter(task::isListedAs).count();
  }

  /**
   * Returns true if {@code task} was accepted and was not cancelled, rejected through its future,
   * returned by {@code shutdownNow}, or discardable under the rejection policy or a trait.
   */
  boolean isRunRequired(TaskRecord task) {
    CallRecord call = task.getSubmission();
    // invokeAll and invokeAny cancel their remaining tasks when they end.
    boolean isAccepted =
        isBulkSubmission(call) ? call.getEndTime() == History.NEVER : call.hasReturnedNormally();
    return isAccepted
        && !task.isRejectedThroughFuture()
        && !mayBeCancelled(task)
        && countTimesReturned(task) == 0
        && !mayBeDiscarded(task);
  }

  /**
   * Returns the tasks that must run and had not started at {@code finalSnapshot}. Empty if {@code
   * shutdownNow} returned at least as many unidentified wrappers.
   */
  List<TaskRecord> findStrandedTasks(ThreadSnapshot finalSnapshot) {
    if (!history.getThreadFailureTimes().isEmpty() && !hasRecoveryAfterThreadFailure()) {
      return List.of();
    }
    List<TaskRecord> unstartedTasks =
        history.getTasks().stream()
            .filter(task -> finalSnapshot.time() < task.getStartTime() && isRunRequired(task))
            .toList();
    long wrapperCount =
        returnedByShutdownNow.stream()
            .filter(
                element -> history.getTasks().stream().noneMatch(task -> task.isListedAs(element)))
            .count();
    return unstartedTasks.size() > wrapperCount ? unstartedTasks : List.of();
  }

  /** Returns true if the running pool received recovery tasks after its last thread failure. */
  boolean hasRecoveryAfterThreadFailure() {
    long recoveryTime =
        LifecycleTimestamps.findEarliestTime(
            history,
            call -> call.getCallerName().equals(History.RECOVERY_CLIENT),
            CallRecord::getStartTime);
    return recoveryTime != History.NEVER
        && lifecycle.shutdownStartTime() == History.NEVER
        && history.getThreadFailureTimes().stream().allMatch(time -> time < recoveryTime);
  }

  /** Returns the tasks that were certainly waiting for a worker at {@code time}. */
  List<TaskRecord> findCertainlyWaitingTasks(long time) {
    return history.getTasks().stream()
        .filter(
            task ->
                task.getSubmission().getEndTime() < time
                    && time < task.getStartTime()
                    && isRunRequired(task))
        .toList();
  }

  /**
   * Counts the tasks that may have been queued at some time between {@code from} and {@code to}.
   */
  int countPossiblyQueuedTasks(long from, long to) {
    return (int)
        history.getTasks().stream()
            .filter(task -> task.getSubmission().getStartTime() < to && from < task.getStartTime())
            .filter(task -> !(task.isRejected() && task.getSubmission().getEndTime() < from))
            .count();
  }

  boolean mayBeCancelled(TaskRecord task) {
    return task.getFutureState().orElse(null) instanceof FutureState.Cancelled
        || wasCancelRequested(task);
  }

  boolean wasCancelRequested(TaskRecord task) {
    return history.getCalls().stream()
        .anyMatch(
            call ->
                call.getOperation() instanceof FutureCancel
                    && call.getTargetTask().equals(Optional.of(task))
                    && !call.hasReturnedValue(false));
  }

  /** Returns true if the rejection policy or a trait allows the pool to discard {@code task}. */
  boolean mayBeDiscarded(TaskRecord task) {
    CallRecord call = task.getSubmission();
    if ((lifecycle.shutdownStartTime() != History.NEVER
            && traits.contains(Trait.SHUTDOWN_DISCARDS_QUEUE))
        || (lifecycle.shutdownNowStartTime() != History.NEVER
            && traits.contains(Trait.SHUTDOWN_NOW_RETURNS_NOTHING))
        || (lifecycle.shutdownStartTime() < call.getEndTime() && rejectsSilently())) {
      return true;
    }
    if (getRejectionPolicy() == Rejection.DISCARD_OLDEST
        || traits.contains(Trait.DISCARDS_WHEN_FULL)) {
      return history.getTasks().stream()
          .map(TaskRecord::getSubmission)
          .anyMatch(other -> other.getEndTime() > call.getStartTime() && mayFindPoolFull(other));
    }
    return getRejectionPolicy() == Rejection.DISCARD && mayFindPoolFull(call);
  }

  private boolean mayFindPoolFull(CallRecord submission) {
    return !history.readsSetting(SettingKey.QUEUE_CAPACITY)
        || countPossiblyQueuedTasks(submission.getStartTime(), submission.getEndTime())
            > history.getScenario().settings().queueCapacity();
  }

  static boolean isBulkSubmission(CallRecord call) {
    return call.getOperation() instanceof SubmissionOperation submission
        && submission.waitsForTasks();
  }
}
