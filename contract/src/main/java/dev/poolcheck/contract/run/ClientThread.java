package dev.poolcheck.contract.run;

import dev.poolcheck.contract.history.HistoryRecorder;
import java.util.List;
import java.util.concurrent.Semaphore;

/**
 * A client's thread. It runs one step, its operations of one round, per call of {@link
 * #releaseNextStep}.
 *
 * <p>Invariant: {@code finishedCount <= startedCount <= releasedCount}. Only the main thread
 * accesses {@code releasedCount}, and only the client writes the other two. The first release
 * starts the thread; later ones add a permit, so a client that is still blocked starts that step
 * late.
 */
final class ClientThread {
  private final Thread thread;
  private final List<Runnable> steps;
  private final Semaphore stepPermits = new Semaphore(0);
  private int releasedCount;
  private volatile int startedCount;
  private volatile int finishedCount;

  ClientThread(String name, HistoryRecorder recorder, List<Runnable> steps) {
    this.steps = steps;
    this.thread = TrialContext.configureDaemonThread(new Thread(this::run, name));
    recorder.addClient(thread);
  }

  void releaseNextStep() {
    if (releasedCount++ == 0) {
      thread.start();
    } else {
      stepPermits.release();
    }
  }

  /** Returns true if the client is released and not in a step, but has not been scheduled yet. */
  boolean isWaking() {
    int startedSnapshot = startedCount;
    return finishedCount == startedSnapshot && startedSnapshot < releasedCount;
  }

  boolean isBusy() {
    return finishedCount < releasedCount;
  }

  void interrupt() {
    thread.interrupt();
  }

  @SuppressWarnings("NonAtomicVolatileUpdate") // Only the client writes the counts.
  private void run() {
    for (Runnable step : steps) {
      if (startedCount > 0) {
        stepPermits.acquireUninterruptibly();
      }
      startedCount++;
      step.run();
      finishedCount++;
    }
  }
}
