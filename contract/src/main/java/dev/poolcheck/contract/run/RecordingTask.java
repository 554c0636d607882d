package dev.poolcheck.contract.run;

import dev.poolcheck.contract.history.CallRecord;
import dev.poolcheck.contract.history.HistoryRecorder;
import dev.poolcheck.contract.history.InjectedFailure;
import dev.poolcheck.contract.history.TaskRecord;
import dev.poolcheck.contract.history.TaskRunRecord;
import dev.poolcheck.contract.operation.TaskKind;
import dev.poolcheck.contract.operation.TestTask;
import dev.poolcheck.contract.stage.Stage;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/** A task that behaves as its {@link TaskKind} specifies, and records each run. */
final class RecordingTask implements TestTask {
  private final TrialContext trial;
  private final CountDownLatch latch = new CountDownLatch(1);
  private final Object submissionOrderToken;
  private final TaskRecord task;

  RecordingTask(TrialContext trial, CallRecord submission, TaskKind kind) {
    this.trial = trial;
    this.submissionOrderToken = trial.stage().mark();
    this.task = trial.recorder().addTask(submission, kind, this);
  }

  @Override
  public void recordFuture(Future<?> future) {
    trial.recorder().recordFuture(task, future);
  }

  @Override
  public void releaseLatch() {
    latch.countDown();
  }

  @Override
  public void run() {
    call();
  }

  @Override
  public Object call() {
    Stage stage = trial.stage();
    HistoryRecorder recorder = trial.recorder();
    Thread thread = Thread.currentThread();
    boolean isOrderedAfterSubmission = stage.sees(submissionOrderToken);
    stage.pause();
    TaskRunRecord run = recorder.recordTaskStart(task, thread, isOrderedAfterSubmission);
    boolean isInterrupted = thread.isInterrupted();
    if (isInterrupted) {
      recorder.recordTaskInterrupt(run, true);
    }
    stage.addTraceNote(() -> task + (isInterrupted ? " starts, interrupted" : " starts"));
    awaitRelease(run);
    task.getKind()
        .getCallback()
        .ifPresent(
            call -> RecordingOperationContext.performOperation(trial, task.toString(), call, true));
    stage.pause();
    if (thread.isInterrupted()) {
      recorder.recordTaskInterrupt(run, false);
    }
    recorder.recordTaskEnd(run, stage.mark(), System.nanoTime());
    return finishTask();
  }

  private void awaitRelease(TaskRunRecord run) {
    TaskKind.WaitMode waitMode = task.getKind().getWaitMode();
    boolean isWaiting = waitMode != TaskKind.WaitMode.NONE;
    while (isWaiting) {
      try {
        if (waitMode == TaskKind.WaitMode.KEEP_ALIVE) {
          TimeUnit.NANOSECONDS.sleep(trial.keepAlive().toNanos());
        } else {
          latch.await();
        }
        isWaiting = false;
      } catch (InterruptedException e) {
        trial.recorder().recordTaskInterrupt(run, false);
        boolean restoresInterruptStatus =
            waitMode == TaskKind.WaitMode.LATCH || waitMode == TaskKind.WaitMode.KEEP_ALIVE;
        trial
            .stage()
            .addTraceNote(
                () ->
                    task
                        + (restoresInterruptStatus ? " is interrupted" : " swallows an interrupt"));
        if (restoresInterruptStatus) {
          Thread.currentThread().interrupt();
        }
        isWaiting = waitMode == TaskKind.WaitMode.LATCH_IGNORING_INTERRUPTS;
      }
    }
  }

  private TaskRecord finishTask() {
    TaskKind.EndMode endMode = task.getKind().getEndMode();
    trial
        .stage()
        .addTraceNote(
            () ->
                task
                    + switch (endMode) {
                      case RETURN -> " ends";
                      case THROW -> " throws an exception";
                      case ERROR -> " throws an Error";
                      case INTERRUPTED -> " ends, leaving its interrupt status set";
                      case THROW_INTERRUPTED -> " throws, leaving its interrupt status set";
                    });
    if (task.getKind().leavesInterrupt()) {
      Thread.currentThread().interrupt();
    }
    if (endMode == TaskKind.EndMode.ERROR) {
      throw new InjectedFailure.InjectedError(task);
    } else if (task.getKind().throwsFailure()) {
      throw new InjectedFailure.InjectedException(task);
    }
    return task;
  }

  @Override
  public String toString() {
    return task.toString();
  }
}
