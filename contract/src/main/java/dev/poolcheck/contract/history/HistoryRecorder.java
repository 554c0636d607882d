package dev.poolcheck.contract.history;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.poolcheck.Trait;
import dev.poolcheck.contract.operation.Operation;
import dev.poolcheck.contract.operation.TaskKind;
import dev.poolcheck.contract.operation.TestTask;
import dev.poolcheck.contract.operation.ThreadFactoryFault;
import dev.poolcheck.contract.scenario.Scenario;
import dev.poolcheck.contract.stage.ThreadState;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Records one trial's history, from any thread.
 *
 * <p><b>Ordering.</b> Each event takes the next logical time under this object's monitor, so events
 * are totally ordered and no two share a time. A call's start is recorded before it enters the pool
 * and its end after it leaves; a task's start and end are recorded inside the task. So a call's
 * recorded interval contains its real one, and a run's lies within its real one. If one call's end
 * time is less than another's start time, the first really preceded the second; overlapping calls
 * may have taken effect in either order.
 *
 * <p><b>Locking.</b> The monitor guards the history and all its records. Nothing blocks or calls
 * the pool while it is held. The explorer does not instrument this package, so the monitor adds
 * neither a scheduling point nor a happens-before edge to an execution.
 *
 * <p><b>Sealing.</b> The history is open until {@link #sealHistory} or a snapshot with a suspended
 * thread. Read an open history through {@link #queryHistory}. Later events are dropped, so
 * disposing of the pool cannot change the verdict. Only {@link #recordProvedEmpty} and {@link
 * UnsupportedCalls#addControlTrial} add results to a sealed history, through volatile fields.
 */
public final class HistoryRecorder {
  private final History history;

  @GuardedBy("this")
  private long logicalTime;

  @GuardedBy("this")
  private long lastActivityNanos;

  @GuardedBy("this")
  private boolean isSealed;

  @GuardedBy("this")
  private int createdWorkerCount;

  @GuardedBy("this")
  private @Nullable ThreadFactoryFault pendingFault;

  public HistoryRecorder(Scenario scenario, Set<Trait> traits, boolean isExact, long nanos) {
    history = new History(scenario, traits, isExact);
    lastActivityNanos = nanos;
  }

  /** Allocates and returns the next logical time. */
  public synchronized long advanceLogicalTime() {
    return ++logicalTime;
  }

  /** Returns a count that increases with every event. */
  public synchronized long getEventCount() {
    return logicalTime;
  }

  /** Applies {@code query}, which must not block, to the history so far. */
  public synchronized <T> T queryHistory(Function<History, T> query) {
    return query.apply(history);
  }

  public synchronized History sealHistory() {
    isSealed = true;
    return history;
  }

  /**
   * Records that a final {@code shutdownNow} returned no task. This selects between the symptoms
   * {@code task-lost} and {@code task-stranded}, and never causes a violation.
   */
  public void recordProvedEmpty() {
    history.isProvedEmpty = true;
  }

  public synchronized void recordSettingRead(SettingKey setting) {
    if (!isSealed) {
      history.readSettings.add(setting);
    }
  }

  public synchronized void addClient(Thread thread) {
    history.clients.add(thread);
  }

  public synchronized void addWorker(Thread thread) {
    if (!isSealed) {
      history.workers.add(thread);
    }
  }

  public synchronized int allocateWorkerNumber() {
    return ++createdWorkerCount;
  }

  /** Sets the fault of the factory's next call, and returns the previous one. */
  public synchronized @Nullable ThreadFactoryFault swapPendingFault(
      @Nullable ThreadFactoryFault fault) {
    ThreadFactoryFault previousFault = pendingFault;
    pendingFault = fault;
    return previousFault;
  }

  public synchronized void recordThreadFailure() {
    if (!isSealed) {
      history.threadFailureTimes.add(advanceLogicalTime());
    }
  }

  public synchronized CallRecord recordCallStart(
      String callerName,
      Thread thread,
      Operation operation,
      boolean isFromTask,
      long nanos,
      boolean isInterrupted) {
    CallRecord call =
        new CallRecord(
            callerName, thread, operation, isFromTask, advanceLogicalTime(), nanos, isInterrupted);
    if (!isSealed) {
      history.calls.add(call);
      lastActivityNanos = nanos;
    }
    return call;
  }

  /**
   * The end of a call.
   *
   * @param endTime allocated before {@code isInterrupted} was read, so that an interrupt with an
   *     earlier end time is reflected in it
   */
  public record CallResult(
      long endTime,
      long endNanos,
      @Nullable Object result,
      @Nullable Throwable thrown,
      boolean isInterrupted,
      boolean isOrderedAfterTask) {}

  public synchronized void recordCallEnd(CallRecord call, CallResult callResult) {
    if (!isSealed) {
      call.endTime = callResult.endTime();
      call.endNanos = callResult.endNanos();
      call.result = callResult.result();
      call.thrown = callResult.thrown();
      call.wasInterruptedAtEnd = callResult.isInterrupted();
      call.isOrderedAfterTask = callResult.isOrderedAfterTask();
      lastActivityNanos = callResult.endNanos();
    }
  }

  public synchronized TaskRecord addTask(CallRecord submission, TaskKind kind, TestTask testTask) {
    TaskRecord task = new TaskRecord(history.tasks.size() + 1, kind, submission, testTask);
    if (!isSealed) {
      history.tasks.add(task);
      submission.tasks.add(task);
    }
    return task;
  }

  public synchronized void recordFuture(TaskRecord task, Future<?> future) {
    if (!isSealed) {
      task.future = future;
    }
  }

  /**
   * Selects as the target of {@code call} its caller's latest future, or else any client's latest.
   */
  public synchronized Optional<Future<?>> selectTargetFuture(CallRecord call) {
    TaskRecord targetTask = null;
    for (TaskRecord task : history.tasks) {
      if (task.future != null
          && (targetTask == null
              || isSubmittedByCaller(task, call)
              || !isSubmittedByCaller(targetTask, call))) {
        targetTask = task;
      }
    }
    call.targetTask = targetTask;
    return targetTask == null ? Optional.empty() : targetTask.getFuture();
  }

  private static boolean isSubmittedByCaller(TaskRecord task, CallRecord call) {
    return task.submission.callerName.equals(call.callerName);
  }

  public synchronized void recordFutureState(TaskRecord task, FutureState state) {
    if (!isSealed) {
      task.futureState = state;
    }
  }

  public synchronized boolean hasClosedLatch() {
    return history.tasks.stream().anyMatch(task -> task.isLatchClosed);
  }

  /** Claims up to {@code maxCount} closed latches, oldest first, for the caller to release. */
  public synchronized List<TestTask> claimClosedLatches(int maxCount) {
    List<TestTask> testTasks = new ArrayList<>();
    for (TaskRecord task : history.tasks) {
      if (task.isLatchClosed && testTasks.size() < maxCount) {
        task.isLatchClosed = false;
        testTasks.add(task.testTask);
      }
    }
    return testTasks;
  }

  public synchronized TaskRunRecord recordTaskStart(
      TaskRecord task, Thread thread, boolean isOrderedAfterSubmission) {
    boolean isInCaller = history.clients.contains(thread);
    for (TaskRunRecord outerRun : history.runs) {
      isInCaller |= outerRun.thread == thread && outerRun.endTime == History.NEVER;
    }
    TaskRunRecord run =
        new TaskRunRecord(task, thread, isInCaller, isOrderedAfterSubmission, advanceLogicalTime());
    if (!isSealed) {
      history.runs.add(run);
      task.runs.add(run);
      if (!isInCaller) {
        history.workers.add(thread);
      }
    }
    return run;
  }

  public synchronized void recordTaskInterrupt(TaskRunRecord run, boolean isAtStart) {
    if (!isSealed && run.interruptTime == History.NEVER) {
      run.interruptTime = advanceLogicalTime();
      run.wasInterruptedAtStart = isAtStart;
    }
  }

  public synchronized void recordTaskEnd(TaskRunRecord run, Object endOrderToken, long nanos) {
    if (!isSealed) {
      run.endTime = advanceLogicalTime();
      run.endOrderToken = endOrderToken;
      lastActivityNanos = nanos;
    }
  }

  /** Returns the happens-before token of the end of {@code task}, if it ran exactly once. */
  public synchronized Optional<Object> findEndOrderToken(TaskRecord task) {
    return task.runs.size() == 1
        ? Optional.ofNullable(task.runs.get(0).endOrderToken)
        : Optional.empty();
  }

  /** A snapshot with a suspended thread seals the history, as the engine has stopped the pool. */
  public synchronized void recordSnapshot(
      ThreadSnapshot.Phase phase, long nanos, List<ThreadState> threads, boolean truncated) {
    if (!isSealed) {
      isSealed = threads.stream().anyMatch(state -> state.status() == ThreadState.Status.SUSPENDED);
      Duration idleDuration = Duration.ofNanos(nanos - lastActivityNanos);
      history.snapshots.add(
          new ThreadSnapshot(
              phase, advanceLogicalTime(), idleDuration, threads, truncated || isSealed));
    }
  }

  /** Removes the last snapshot, which may have been taken before quiescence. */
  public synchronized void removeLastSnapshot() {
    history.snapshots.remove(history.snapshots.size() - 1);
  }
}
