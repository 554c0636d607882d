package dev.poolcheck.explored;

import static dev.poolcheck.explored.ExplorerTestSupport.EXPLORER;
import static dev.poolcheck.explored.ExplorerTestSupport.collectOutcomes;
import static dev.poolcheck.explored.ExplorerTestSupport.getThrownName;
import static dev.poolcheck.explored.ExplorerTestSupport.runConcurrently;
import static dev.poolcheck.explored.ExplorerTestSupport.startThread;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcheck.contract.stage.Stage;
import dev.poolcheck.explorer.Outcome;
import dev.poolcheck.explorer.Outcome.Status;
import java.io.IOException;
import java.lang.ref.Cleaner;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;

/** Abnormal ends of an execution. */
class ExecutionEndTest {
  private static final Duration SHORT_TIMEOUT = Duration.ofMillis(400);

  @Test
  void exceptionFromBodyGivesThrew() {
    IOException thrown = new IOException("on purpose");
    Outcome outcome =
        EXPLORER.run(
            1,
            stage -> {
              throw thrown;
            });
    assertThat(outcome.status()).isEqualTo(Status.THREW);
    assertThat(outcome.thrown()).isSameAs(thrown);
  }

  @Test
  void threadThatCatchesThrowableIsUnwound() {
    AtomicInteger unwound = new AtomicInteger();
    ExplorerTestSupport.ThrowingRunnable catchAllLoop =
        () -> {
          try {
            while (true) {
              try {
                new LinkedBlockingQueue<>().take();
              } catch (Throwable everything) {
                unwound.set(-1_000);
              }
            }
          } finally {
            unwound.incrementAndGet();
          }
        };
    assertThat(collectOutcomes(20, stage -> startThread("catch-all", catchAllLoop).getName()))
        .containsExactly("catch-all");
    assertThat(unwound).hasValue(20);
  }

  @Test
  void infiniteThreadReplacementExceedsThreadLimit() {
    Outcome outcome = EXPLORER.run(1, stage -> respawn());
    assertThat(outcome.status()).isEqualTo(Status.WATCHDOG);
    assertThat(outcome.reason()).contains("maxThreadCount=2000");
    assertThat(outcome.jvmUsable()).isTrue();
  }

  private static void respawn() {
    startThread("again", ExecutionEndTest::respawn);
  }

  @Test
  void watchdogAbortsThreadBlockedOutsideScheduler() throws IOException {
    Pipe pipe = Pipe.open();
    try (var in = pipe.source();
        var unused = pipe.sink()) {
      Outcome outcome =
          EXPLORER
              .withWatchdog(SHORT_TIMEOUT)
              .run(1, stage -> runConcurrently(() -> in.read(ByteBuffer.allocate(1)), () -> {}));
      assertThat(outcome.status()).isEqualTo(Status.WATCHDOG);
      assertThat(outcome.reason()).contains("Thread A blocks", "ExecutionEndTest.java");
      assertThat(outcome.jvmUsable()).isTrue();
    }
    assertThat(collectOutcomes(1, stage -> "next")).containsExactly("next");
  }

  @Test
  void submittingToUncontrolledThreadGivesEscaped() throws Exception {
    ExecutorService uncontrolled = Executors.newSingleThreadExecutor();
    try {
      Thread worker = uncontrolled.submit(Thread::currentThread).get();
      while (worker.getState() != Thread.State.WAITING) {
        Thread.onSpinWait();
      }
      Outcome outcome = EXPLORER.run(1, stage -> uncontrolled.execute(() -> {}));
      assertThat(outcome.status()).isEqualTo(Status.ESCAPED);
      assertThat(outcome.reason()).contains("woke thread " + worker.getName());
    } finally {
      uncontrolled.shutdown();
    }
  }

  @Test
  void nativeThreadStartedByJdkGivesEscaped() {
    Outcome outcome = EXPLORER.run(1, stage -> Cleaner.create());
    assertThat(outcome.status()).isEqualTo(Status.ESCAPED);
    assertThat(outcome.reason()).contains("was started outside the scheduler");
  }

  @Test
  void sharedPoolStaysUsableAfterWorkerIsUnwound() {
    ExecutorService shared = Executors.newFixedThreadPool(1);
    assertThat(collectOutcomes(20, stage -> shared.submit(() -> "ran").get()))
        .containsExactly("ran");
  }

  @Test
  void notifyingUncontrolledThreadGivesEscaped() throws Exception {
    Object lock = new Object();
    Thread uncontrolled =
        startThread("outside", () -> MonitorTest.runSynchronized(lock, lock::wait));
    while (uncontrolled.getState() != Thread.State.WAITING) {
      Thread.onSpinWait();
    }
    Outcome outcome = EXPLORER.run(1, stage -> MonitorTest.runSynchronized(lock, lock::notifyAll));
    MonitorTest.runSynchronized(lock, lock::notifyAll);
    uncontrolled.join();
    assertThat(outcome.status()).isEqualTo(Status.ESCAPED);
  }

  @Test
  void wakeUpOrNoteFromUncontrolledThreadGivesEscaped() throws Exception {
    assertThat(runWithUncontrolledAction((stage, mainThread) -> LockSupport.unpark(mainThread)))
        .isEqualTo(Status.ESCAPED);
    assertThat(runWithUncontrolledAction((stage, mainThread) -> mainThread.interrupt()))
        .isEqualTo(Status.ESCAPED);
    assertThat(runWithUncontrolledAction((stage, mainThread) -> stage.addTraceNote(() -> "")))
        .isEqualTo(Status.ESCAPED);
    assertThat(runWithUncontrolledAction((stage, mainThread) -> {})).isEqualTo(Status.COMPLETED);
  }

  /** Runs {@code action} on an uncontrolled thread, signalled through uninstrumented pipes. */
  private static Status runWithUncontrolledAction(BiConsumer<Stage, Thread> action)
      throws Exception {
    var requestPipe = Pipe.open();
    var responsePipe = Pipe.open();
    AtomicReference<Runnable> job = new AtomicReference<>();
    try (var requestSource = requestPipe.source();
        var requestSink = requestPipe.sink();
        var responseSource = responsePipe.source();
        var responseSink = responsePipe.sink()) {
      Thread uncontrolled =
          startThread(
              "outside",
              () -> {
                requestSource.read(ByteBuffer.allocate(1));
                job.get().run();
                responseSink.write(ByteBuffer.allocate(1));
              });
      Outcome outcome =
          EXPLORER.run(
              1,
              stage -> {
                Thread mainThread = Thread.currentThread();
                job.set(() -> action.accept(stage, mainThread));
                requestSink.write(ByteBuffer.allocate(1));
                responseSource.read(ByteBuffer.allocate(1));
              });
      uncontrolled.join();
      return outcome.status();
    }
  }

  @Test
  void awaitQuiescenceOffMainThreadThrows() {
    assertThat(
            collectOutcomes(
                1,
                stage -> {
                  SharedState state = new SharedState();
                  runConcurrently(() -> state.log = getThrownName(stage::awaitQuiescence));
                  return state.log;
                }))
        .containsExactly("IllegalStateException");
  }
}
