package dev.poolcheck.contract.run;

import dev.poolcheck.contract.history.History;
import dev.poolcheck.contract.history.HistoryRecorder;
import dev.poolcheck.contract.history.ThreadSnapshot;
import dev.poolcheck.contract.operation.Operation;
import dev.poolcheck.contract.scenario.Round;
import dev.poolcheck.contract.scenario.Scenario;
import dev.poolcheck.contract.stage.Stage;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/**
 * The main thread's side of the round protocol.
 *
 * <p>A round has three steps: release its clients, wait until no other thread is enabled, and
 * record a snapshot. The wait does not require the clients to finish, so a blocked call stays
 * pending across rounds. The main thread never calls the pool here, so a deadlocked pool cannot
 * block it, and no query can wake a stalled pool before the snapshot.
 *
 * <p>A snapshot may be premature: in a stress test a woken thread can still appear blocked, and the
 * explorer may have skipped timeouts. If a violation relies on such a snapshot, the main thread
 * removes it, waits again and records a replacement. If that wait exceeds the engine's budget, the
 * replacement is marked as truncated and supports no violation.
 *
 * @param hasViolationAtLastSnapshot whether a violation relies on the last snapshot
 * @param isTraceComplete whether the trace may end at the last snapshot
 */
record RoundCoordinator(
    Stage stage,
    HistoryRecorder recorder,
    Predicate<History> hasViolationAtLastSnapshot,
    Predicate<History> isTraceComplete) {
  /** Twice the largest pool. Each operation of the scenario may end a few threads more. */
  private static final int BASE_THREAD_END_LIMIT = 128;

  private static final int THREAD_ENDS_PER_OPERATION = 4;

  void limitThreadReplacement(Scenario scenario) {
    int operationCount = 0;
    for (Round round : scenario.rounds()) {
      for (List<Operation> operations : round.operationsByClient().values()) {
        operationCount += operations.size();
      }
    }
    stage.limitThreadReplacement(
        BASE_THREAD_END_LIMIT + THREAD_ENDS_PER_OPERATION * operationCount);
  }

  @SuppressWarnings("ThreadPriorityCheck") // The waking client may need this CPU.
  void releaseClients(List<ClientThread> clients) {
    clients.forEach(ClientThread::releaseNextStep);
    while (!stage.isExact() && clients.stream().anyMatch(ClientThread::isWaking)) {
      Thread.yield();
    }
    stage.awaitQuiescence();
  }

  void sleepAndAwaitQuiescence(Duration duration) {
    try {
      TimeUnit.NANOSECONDS.sleep(duration.toNanos());
    } catch (InterruptedException e) {
      throw new IllegalStateException("the main thread was interrupted while sleeping", e);
    }
    stage.awaitQuiescence();
  }

  void advanceTimeUntilQuiescent() {
    stage.letTimePass(recorder::getEventCount);
  }

  /** Repeats a wait for quiescence with no timeout skipped. Returns false if that failed. */
  boolean confirmQuiescence(Duration keepAlive, Runnable afterWait) {
    return stage.runWithPunctualTimeouts(
        getRetirementTimeout(keepAlive),
        () -> {
          advanceTimeUntilQuiescent();
          afterWait.run();
        });
  }

  /** Records the snapshot that follows a round. */
  void observeAfterRound() {
    takeSnapshot(ThreadSnapshot.Phase.AFTER_ROUND, false, () -> {});
    endTraceIfComplete();
  }

  /** Sleeps until surplus workers are overdue, and takes a snapshot. */
  void observeIdle(Duration keepAlive) {
    long initialSkippedCount = stage.getSkippedTimeoutCount();
    sleepAndAwaitQuiescence(getRetirementTimeout(keepAlive));
    takeSnapshot(
        ThreadSnapshot.Phase.AFTER_KEEP_ALIVE,
        stage.getSkippedTimeoutCount() > initialSkippedCount,
        () -> {});
    endTraceIfComplete();
  }

  /**
   * Takes a snapshot after {@link #advanceTimeUntilQuiescent}. If it shows a violation and the
   * clock has skipped timeouts, the pool may only be delayed: the wait is repeated, then {@code
   * beforeRetry} runs, and a second snapshot replaces the first.
   */
  void observeQuiescent(ThreadSnapshot.Phase phase, Duration keepAlive, Runnable beforeRetry) {
    takeSnapshot(phase, false, beforeRetry);
    if (stage.getSkippedTimeoutCount() > 0
        && recorder.queryHistory(hasViolationAtLastSnapshot::test)) {
      recorder.removeLastSnapshot();
      boolean isConclusive = confirmQuiescence(keepAlive, beforeRetry);
      recorder.recordSnapshot(phase, System.nanoTime(), stage.threads(), !isConclusive);
    }
    if (phase != ThreadSnapshot.Phase.FINAL_QUIESCENCE
        && phase != ThreadSnapshot.Phase.AFTER_FINAL_QUERIES) {
      endTraceIfComplete();
    }
  }

  private void takeSnapshot(ThreadSnapshot.Phase phase, boolean truncated, Runnable beforeRetry) {
    recorder.recordSnapshot(phase, System.nanoTime(), stage.threads(), truncated);
    if (!stage.isExact() && recorder.queryHistory(hasViolationAtLastSnapshot::test)) {
      recorder.removeLastSnapshot();
      stage.confirmQuiescence(recorder::getEventCount);
      beforeRetry.run();
      recorder.recordSnapshot(phase, System.nanoTime(), stage.threads(), truncated);
    }
  }

  private void endTraceIfComplete() {
    if (recorder.queryHistory(isTraceComplete::test)) {
      stage.endTrace();
    }
  }

  /** Returns the longest timeout of any rule: two keep-alives, plus a margin. */
  private static Duration getRetirementTimeout(Duration keepAlive) {
    return keepAlive.multipliedBy(9).dividedBy(4);
  }
}
