package dev.poolcheck.contract.run;

import dev.poolcheck.contract.history.HistoryRecorder;
import dev.poolcheck.contract.history.InjectedFailure;
import dev.poolcheck.contract.operation.ThreadFactoryFault;
import dev.poolcheck.contract.stage.Stage;
import java.time.Duration;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The thread factory that a subject receives. It names workers and injects the pending fault. */
record FaultInjectingThreadFactory(HistoryRecorder recorder, Stage stage, Duration keepAlive)
    implements ThreadFactory {
  @Override
  public @Nullable Thread newThread(Runnable worker) {
    stage.pause();
    ThreadFactoryFault fault = recorder.swapPendingFault(null);
    if (fault == ThreadFactoryFault.RETURNS_NULL) {
      recordFailure("the factory returns null");
      return null;
    } else if (fault == ThreadFactoryFault.THROWS) {
      recordFailure("the factory throws");
      throw new InjectedFailure.InjectedException(null);
    } else if (fault == ThreadFactoryFault.SLOW) {
      stage.addTraceNote(() -> "the factory is slow");
      sleepHalfKeepAlive();
    }
    String name = "worker-" + recorder.allocateWorkerNumber();
    Thread thread =
        fault == ThreadFactoryFault.START_FAILS
            ? createUnstartableThread(worker, name)
            : new Thread(worker, name);
    recorder.addWorker(TrialContext.configureDaemonThread(thread));
    return thread;
  }

  private Thread createUnstartableThread(Runnable worker, String name) {
    return new Thread(worker, name) {
      @Override
      public synchronized void start() {
        recordFailure("start() throws");
        throw new InjectedFailure.InjectedStartFailure();
      }
    };
  }

  private void recordFailure(String traceNote) {
    recorder.recordThreadFailure();
    stage.addTraceNote(() -> traceNote);
  }

  private void sleepHalfKeepAlive() {
    try {
      TimeUnit.NANOSECONDS.sleep(keepAlive.toNanos() / 2);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
