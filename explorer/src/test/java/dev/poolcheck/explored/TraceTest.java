package dev.poolcheck.explored;

import static dev.poolcheck.explored.ExplorerTestSupport.EXPLORER;
import static dev.poolcheck.explored.ExplorerTestSupport.startThread;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcheck.explorer.Body;
import dev.poolcheck.explorer.Outcome;
import dev.poolcheck.explorer.Outcome.Status;
import dev.poolcheck.explorer.Trace;
import dev.poolcheck.explorer.Trace.Row;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import org.junit.jupiter.api.Test;

@SuppressWarnings("NonAtomicVolatileUpdate") // Each such field has one writer.
class TraceTest {
  /** Has a check-then-act race on its size. */
  private static final class RacyRegistry {
    private final Set<String> workers = ConcurrentHashMap.newKeySet();
    private final ReentrantLock lock = new ReentrantLock();
    private volatile int addedCount;

    void addWorker(String name) {
      if (workers.size() < 1) {
        workers.add(name);
        addedCount = 1;
      }
    }

    void runLocked(ExplorerTestSupport.ThrowingRunnable action) throws Exception {
      lock.lock();
      try {
        action.run();
      } finally {
        lock.unlock();
      }
    }
  }

  private static final class LocalCounter {
    private volatile int count;

    void incrementRepeatedly() {
      for (int i = 0; i < 12; i++) {
        count = count + i;
      }
    }
  }

  @Test
  void summaryKeepsRacingAccessesAndOmitsLocalOnes() {
    boolean[] raced = new boolean[1];
    Body body =
        stage -> {
          RacyRegistry registry = new RacyRegistry();
          for (String name : List.of("A", "B")) {
            startThread(
                name,
                () -> {
                  stage.addTraceNote(() -> "adds a worker");
                  new LocalCounter().incrementRepeatedly();
                  registry.addWorker(name);
                });
          }
          stage.awaitQuiescence();
          stage.endTrace();
          stage.addTraceNote(() -> "cleans up");
          raced[0] = registry.workers.size() + registry.addedCount == 3;
        };
    long seed = -1;
    Outcome outcome;
    do {
      outcome = EXPLORER.run(++seed, body);
    } while (!raced[0] && seed < 5_000);

    Trace trace = EXPLORER.trace(seed, body);

    assertThat(raced[0]).isTrue();
    assertThat(trace.outcome()).isEqualTo(outcome);
    assertThat(trace.full()).hasSizeGreaterThan(50).noneMatch(row -> row.text().contains("clean"));
    assertThat(trace.interleaving()).hasSizeLessThanOrEqualTo(25);
    List<String> texts = trace.interleaving().stream().map(row -> stripAnnotations(row)).toList();
    assertThat(texts)
        .containsSubsequence(
            "workers.size() → 0",
            "workers.size() → 0",
            "workers.add() → true",
            "workers.add() → true")
        .contains("adds a worker")
        .noneMatch(text -> text.startsWith("count"));
    assertThat(texts.get(texts.size() - 1)).contains("left out");
    assertThat(trace.interleaving())
        .filteredOn(row -> row.text().contains("workers"))
        .allMatch(row -> row.location().matches("TraceTest.java:\\d+"));
  }

  @Test
  void independentThreadsDoNotAlternate() {
    Body body =
        stage -> {
          SharedState state = new SharedState();
          startThread("A", () -> state.x = state.x + state.x + state.x);
          startThread("B", () -> state.y = state.y + state.y + state.y);
          stage.awaitQuiescence();
        };
    for (int seed = 0; seed < 10; seed++) {
      List<String> threads =
          EXPLORER.trace(seed, body).interleaving().stream().map(Row::thread).toList();
      assertThat(String.join("", threads).replace("main", "")).matches("A{5}B{5}|B{5}A{5}");
    }
  }

  @Test
  void endStateNamesBlockingReasonsAndSpinningThreads() {
    Trace trace =
        EXPLORER.trace(
            1,
            stage -> {
              RacyRegistry registry = new RacyRegistry();
              SharedState state = new SharedState();
              LinkedBlockingQueue<String> queue = new LinkedBlockingQueue<>();
              startThread(
                  "A",
                  () ->
                      registry.runLocked(
                          () -> MonitorTest.runSynchronized(state, () -> queue.take())));
              stage.awaitQuiescence();
              startThread("B", () -> registry.runLocked(() -> {}));
              startThread("C", () -> state.append(""));
              startThread("pool-17-thread-1", () -> SpinTest.spinWhile(() -> state.x == 0)).join();
            });

    assertThat(trace.outcome().status()).isEqualTo(Status.DEADLOCKED);
    assertThat(trace.endState())
        .extracting(row -> row.thread() + " " + row.location().split(":", -1)[0] + " " + row.text())
        .containsExactly(
            "main TraceTest.java waits in startThread().join() for thread-1 to end",
            "A TraceTest.java waits in queue.take()",
            "B TraceTest.java waits in lock.lock() for a lock held by A",
            "C SharedState.java waits for a monitor held by A",
            "thread-1 TraceTest.java spins without end");
  }

  @Test
  void summaryShowsTimeoutsInterruptsAndCrashes() {
    Trace trace =
        EXPLORER.trace(
            1,
            stage -> {
              LinkedBlockingQueue<String> queue = new LinkedBlockingQueue<>();
              Thread taker = startThread("A", () -> queue.take());
              stage.awaitQuiescence();
              queue.poll(2, TimeUnit.SECONDS);
              taker.interrupt();
              stage.awaitQuiescence();
            });

    assertThat(trace.interleaving())
        .extracting(TraceTest::stripAnnotations)
        .containsSubsequence(
            "starts A",
            "queue.take() waits",
            "queue.poll() times out after 2 s → null",
            "taker.interrupt() interrupts A",
            "queue.take() throws InterruptedException",
            "dies of an IllegalStateException");
  }

  private static String stripAnnotations(Row row) {
    return row.text().replaceAll("^… | \\(in \\w+\\)$", "");
  }
}
