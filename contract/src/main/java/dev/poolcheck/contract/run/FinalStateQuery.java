package dev.poolcheck.contract.run;

import dev.poolcheck.contract.history.FutureState;
import dev.poolcheck.contract.history.History;
import dev.poolcheck.contract.history.HistoryRecorder;
import dev.poolcheck.contract.history.TaskRecord;
import dev.poolcheck.contract.operation.StateQuery;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;

/** Queries the state of each future, and then of the pool. */
record FinalStateQuery(TrialContext trial) implements Runnable {
  @Override
  public void run() {
    HistoryRecorder recorder = trial.recorder();
    for (TaskRecord task : recorder.queryHistory(history -> List.copyOf(history.getTasks()))) {
      task.getFuture()
          .ifPresent(future -> recorder.recordFutureState(task, readFutureState(future)));
    }
    for (StateQuery query : StateQuery.values()) {
      RecordingOperationContext.performOperation(trial, History.QUERY_CLIENT, query, false);
    }
  }

  private static FutureState readFutureState(Future<?> future) {
    try {
      if (future.isCancelled()) {
        return new FutureState.Cancelled();
      }
      return future.isDone() ? new FutureState.Value(future.get()) : new FutureState.Pending();
    } catch (InterruptedException | ExecutionException | RuntimeException e) {
      return new FutureState.Failed(e);
    }
  }
}
