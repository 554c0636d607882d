package dev.poolcheck.contract.run;

import dev.poolcheck.Subject;
import dev.poolcheck.contract.history.HistoryRecorder;
import dev.poolcheck.contract.history.InjectedFailure;
import dev.poolcheck.contract.operation.ClientId;
import dev.poolcheck.contract.operation.TestTask;
import dev.poolcheck.contract.stage.Stage;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Executor;

/** The state that the threads of one trial share. */
record TrialContext(
    Subject subject,
    Executor pool,
    Duration keepAlive,
    Stage stage,
    HistoryRecorder recorder,
    Map<ClientId, ClientThread> clients) {
  /**
   * Makes {@code thread} a daemon, in case the pool leaks it, and stops it printing injected
   * failures.
   */
  static Thread configureDaemonThread(Thread thread) {
    ThreadGroup group = thread.getThreadGroup();
    thread.setDaemon(true);
    thread.setUncaughtExceptionHandler(
        (failedThread, failure) -> {
          if (InjectedFailure.findInCauses(failure).isEmpty()) {
            group.uncaughtException(failedThread, failure);
          }
        });
    return thread;
  }

  void releaseLatches(int maxCount) {
    for (TestTask testTask : recorder.claimClosedLatches(maxCount)) {
      testTask.releaseLatch();
    }
  }
}
