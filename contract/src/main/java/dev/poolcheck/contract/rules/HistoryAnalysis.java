package dev.poolcheck.contract.rules;

import dev.poolcheck.Rejection;
import dev.poolcheck.Trait;
import dev.poolcheck.contract.history.CallRecord;
import dev.poolcheck.contract.history.History;
import dev.poolcheck.contract.history.TaskRecord;
import dev.poolcheck.contract.history.ThreadSnapshot;
import dev.poolcheck.contract.operation.InterruptClient;
import dev.poolcheck.contract.operation.SubmissionOperation;
import dev.poolcheck.contract.scenario.PoolSettings;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Queries on one history that several rules share, under the given traits. */
final class HistoryAnalysis {
  private final History history;
  private final Set<Trait> traits;
  private final LifecycleTimestamps lifecycle;
  private final TaskAccounting accounting;

  HistoryAnalysis(History history, Set<Trait> traits) {
    this.history = history;
    this.traits = traits;
    this.lifecycle = LifecycleTimestamps.of(history);
    this.accounting = new TaskAccounting(history, traits, lifecycle);
  }

  History getHistory() {
    return history;
  }

  LifecycleTimestamps getLifecycle() {
    return lifecycle;
  }

  TaskAccounting getAccounting() {
    return accounting;
  }

  PoolSettings getSettings() {
    return history.getScenario().settings();
  }

  boolean hasTrait(Trait trait) {
    return traits.contains(trait);
  }

  int getEagerWorkerCount() {
    return history.getEagerWorkerCount(traits);
  }

  Optional<ThreadSnapshot> findFinalSnapshot() {
    return history.findSnapshot(ThreadSnapshot.Phase.FINAL_QUIESCENCE);
  }

  /** Returns the snapshots before which time was advanced until the pool was quiescent. */
  List<ThreadSnapshot> getQuiescentSnapshots() {
    return history.getSnapshots().stream()
        .filter(
            snapshot ->
                snapshot.phase() != ThreadSnapshot.Phase.AFTER_ROUND
                    && snapshot.phase() != ThreadSnapshot.Phase.AFTER_KEEP_ALIVE)
        .toList();
  }

  Optional<ThreadSnapshot> findSnapshotBefore(long time) {
    return history.getSnapshots().stream()
        .filter(snapshot -> snapshot.time() < time)
        .reduce((older, newer) -> newer);
  }

  Optional<ThreadSnapshot> findSnapshotAfter(long time) {
    return history.getSnapshots().stream().filter(snapshot -> snapshot.time() > time).findFirst();
  }

  /** Returns true if neither a shutdown nor a thread failure occurred before {@code time}. */
  boolean isRunningNormallyAt(long time) {
    return time < lifecycle.shutdownStartTime() && !hasThreadFailureBetween(0, time);
  }

  boolean hasThreadFailureBetween(long from, long to) {
    return history.getThreadFailureTimes().stream().anyMatch(time -> from < time && time < to);
  }

  /** Counts the tasks running on pool threads; a task that runs in its caller is excluded. */
  int countRunningTasksAt(long time) {
    return (int)
        history.getRuns().stream()
            .filter(run -> !run.isInCaller() && run.isRunningAt(time))
            .count();
  }

  boolean hasRunTaskInside(CallRecord call) {
    return history.getRuns().stream()
        .anyMatch(
            run -> run.getThread() == call.getThread() && call.isPendingAt(run.getStartTime()));
  }

  /** Returns the {@code interrupt} operations that target the client of {@code call}. */
  Stream<CallRecord> findInterruptsOf(CallRecord call) {
    return history.getCalls().stream()
        .filter(
            other ->
                other.getOperation() instanceof InterruptClient interrupt
                    && interrupt.target().name().equals(call.getCallerName()));
  }

  /** Returns true if a full pool blocks the submitter. */
  boolean blocksWhenFull() {
    return hasTrait(Trait.BLOCKS_WHEN_FULL) || accounting.getRejectionPolicy() == Rejection.BLOCK;
  }

  /**
   * Returns true if a task is blocked in a submission to its own full pool. A blocking policy
   * allows that, so the scenario, not the pool, is the cause of whatever waits for that task.
   */
  boolean isTaskBlockedOnOwnPool(ThreadSnapshot snapshot) {
    return blocksWhenFull()
        && snapshot.time() < lifecycle.shutdownNowReturnTime()
        && history.getCalls().stream()
            .anyMatch(
                call ->
                    call.isFromTask()
                        && call.getOperation() instanceof SubmissionOperation
                        && call.isPendingAt(snapshot.time()));
  }

  /** Returns the tasks that must run and had not started at {@code finalSnapshot}. */
  List<TaskRecord> findStrandedTasks(ThreadSnapshot finalSnapshot) {
    return isTaskBlockedOnOwnPool(finalSnapshot)
        ? List.of()
        : accounting.findStrandedTasks(finalSnapshot);
  }
}
