package dev.poolcheck.contract.run;

import dev.poolcheck.Subject;
import dev.poolcheck.contract.history.CallRecord;
import dev.poolcheck.contract.history.HistoryRecorder;
import dev.poolcheck.contract.history.InjectedFailure;
import dev.poolcheck.contract.history.TaskRecord;
import dev.poolcheck.contract.operation.ClientId;
import dev.poolcheck.contract.operation.Operation;
import dev.poolcheck.contract.operation.OperationContext;
import dev.poolcheck.contract.operation.SubmissionOperation;
import dev.poolcheck.contract.operation.TaskKind;
import dev.poolcheck.contract.operation.TestTask;
import dev.poolcheck.contract.operation.ThreadFactoryFault;
import dev.poolcheck.contract.stage.Stage;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;

/** Performs one operation, for a client or for a task, and records it. */
final class RecordingOperationContext implements OperationContext {
  private final TrialContext trial;
  private final CallRecord call;

  private RecordingOperationContext(TrialContext trial, CallRecord call) {
    this.trial = trial;
    this.call = call;
  }

  static void performOperation(
      TrialContext trial, String callerName, Operation operation, boolean isFromTask) {
    Stage stage = trial.stage();
    HistoryRecorder recorder = trial.recorder();
    Thread thread = Thread.currentThread();
    // The pool manages a worker's interrupt status. A client's is recorded, and cleared after each
    // call on the pool.
    boolean tracksInterruptStatus = !isFromTask && operation.callsPool();
    stage.pause();
    boolean wasInterrupted = tracksInterruptStatus && thread.isInterrupted();
    CallRecord call =
        recorder.recordCallStart(
            callerName, thread, operation, isFromTask, System.nanoTime(), wasInterrupted);
    if (!(operation instanceof SubmissionOperation)) {
      stage.addTraceNote(operation::toText);
    }
    Object result = null;
    Throwable thrown = null;
    try {
      result = operation.perform(new RecordingOperationContext(trial, call));
    } catch (Throwable failure) {
      thrown = failure;
    }
    long endTime = recorder.advanceLogicalTime();
    boolean isOrderedAfterTask =
        !(result instanceof TaskRecord task)
            || recorder.findEndOrderToken(task).map(stage::sees).orElse(true);
    HistoryRecorder.CallResult callResult =
        new HistoryRecorder.CallResult(
            endTime,
            System.nanoTime(),
            result,
            thrown,
            tracksInterruptStatus && Thread.interrupted(),
            isOrderedAfterTask);
    recorder.recordCallEnd(call, callResult);
    if (operation.callsPool()) {
      stage.addTraceNote(() -> operation.getVerb() + " " + describeResult(callResult));
    }
  }

  private static String describeResult(HistoryRecorder.CallResult callResult) {
    Throwable thrown = callResult.thrown();
    Object result = callResult.result();
    if (thrown != null) {
      return "throws "
          + (thrown instanceof InjectedFailure
              ? "the injected failure"
              : thrown.getClass().getSimpleName());
    } else if (result instanceof List<?> tasks) {
      return "returns " + tasks.size() + (tasks.size() == 1 ? " task" : " tasks");
    } else if (result instanceof Boolean || result instanceof Integer) {
      return "returns " + result;
    }
    return "returns";
  }

  @Override
  public Subject getSubject() {
    return trial.subject();
  }

  @Override
  public Executor getPool() {
    return trial.pool();
  }

  @Override
  public Duration getKeepAlive() {
    return trial.keepAlive();
  }

  @Override
  public TestTask createTask(TaskKind kind) {
    RecordingTask testTask = new RecordingTask(trial, call, kind);
    trial.stage().addTraceNote(() -> call.getOperation().toText() + " (" + testTask + ")");
    return testTask;
  }

  @Override
  public Optional<Future<?>> selectTargetFuture() {
    return trial.recorder().selectTargetFuture(call);
  }

  @Override
  public void interruptClient(ClientId client) {
    ClientThread target = trial.clients().get(client);
    if (target != null) {
      target.interrupt();
    }
  }

  @Override
  public void releaseLatches(int maxCount) {
    trial.releaseLatches(maxCount);
  }

  @Override
  public void setNextFactoryFault(ThreadFactoryFault fault) {
    trial.recorder().swapPendingFault(fault);
  }
}
