package dev.poolcheck.stress.pools;

import dev.poolcheck.contract.stage.Stage;
import dev.poolcheck.stress.environment.StressTrialRunner;
import dev.poolcheck.stress.environment.StressTrialRunner.StressTrialResult;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Shuts down a pool whose only worker is busy and whose queue is full. {@code shutdown} runs on a
 * separate thread, because an actor that blocks forever would hang jcstress.
 */
final class FullQueueShutdown {
  private static final StressTrialRunner TRIAL_RUNNER = new StressTrialRunner();
  private static final int MAX_RECOVERY_TASK_COUNT = 100;

  /** Creates a pool with one core worker. */
  interface PoolFactory
      extends BiFunction<BlockingQueue<Runnable>, ThreadFactory, ExecutorService> {}

  enum ShutdownOutcome {
    TERMINATED,
    STUCK,
    NOT_REACHED,
    UNDECIDED
  }

  private FullQueueShutdown() {}

  /** The race is reached if the queue rejects the pill and shutdown then blocks or returns. */
  static ShutdownOutcome releaseTaskAfterShutdownBlocks(PoolFactory poolFactory) {
    return runSample(
        environment -> {
          AtomicBoolean wasRejected = new AtomicBoolean();
          BlockingQueue<Runnable> queue =
              new ArrayBlockingQueue<>(1) {
                @Override
                public boolean offer(Runnable pill) {
                  boolean accepted = super.offer(pill);
                  if (!accepted) {
                    wasRejected.set(true);
                  }
                  return accepted;
                }
              };
          Predicate<Thread> hasReachedRace =
              shutdownThread ->
                  wasRejected.get() && shutdownThread.getState() != Thread.State.RUNNABLE;
          return runShutdown(poolFactory, queue, new BlockingTask(), hasReachedRace, environment);
        });
  }

  /**
   * The race is reached if the worker empties the queue between the pill's rejection and the return
   * of {@code offer}. The queue delays that return until then, as preemption of its caller could.
   */
  static ShutdownOutcome releaseTaskDuringRejectedOffer(PoolFactory poolFactory) {
    return runSample(
        environment -> {
          BlockingTask blockingTask = new BlockingTask();
          CompletableFuture<Boolean> queueEmptied = new CompletableFuture<>();
          AtomicBoolean wasEmptiedDuringOffer = new AtomicBoolean();
          BlockingQueue<Runnable> queue =
              new ArrayBlockingQueue<>(1) {
                @Override
                public boolean offer(Runnable pill) {
                  boolean accepted = super.offer(pill);
                  if (!accepted) {
                    blockingTask.release();
                    wasEmptiedDuringOffer.set(queueEmptied.join());
                  }
                  return accepted;
                }

                @Override
                public Runnable take() throws InterruptedException {
                  Runnable task = super.take();
                  queueEmptied.complete(true);
                  return task;
                }
              };
          return runShutdown(
              poolFactory,
              queue,
              blockingTask,
              shutdownThread -> wasEmptiedDuringOffer.get(),
              environment);
        });
  }

  /**
   * Evaluates {@code hasReachedRace} with the thread that calls shutdown as its argument, just
   * before it releases {@code blockingTask}.
   */
  private static ShutdownOutcome runShutdown(
      PoolFactory poolFactory,
      BlockingQueue<Runnable> queue,
      BlockingTask blockingTask,
      Predicate<Thread> hasReachedRace,
      Stage environment) {
    ExecutorService pool = poolFactory.apply(queue, Thread::new); // Inherits daemon status.
    pool.execute(blockingTask);
    pool.execute(() -> {});
    Thread shutdownThread = new Thread(pool::shutdown);
    shutdownThread.start();
    environment.awaitQuiescence();
    boolean isRaceReached = hasReachedRace.test(shutdownThread);
    blockingTask.release();
    environment.awaitQuiescence();
    if (!pool.isTerminated()) {
      environment.confirmQuiescence(queue::size);
    }
    boolean isTerminated = pool.isTerminated();

    // Unblocks a deadlocked pool: each extra task makes its worker signal again.
    for (int i = 0; i < MAX_RECOVERY_TASK_COUNT && shutdownThread.isAlive(); i++) {
      queue.offer(() -> {});
      environment.awaitQuiescence();
    }
    if (!isTerminated) {
      return ShutdownOutcome.STUCK;
    }
    return isRaceReached ? ShutdownOutcome.TERMINATED : ShutdownOutcome.NOT_REACHED;
  }

  private static ShutdownOutcome runSample(Function<Stage, ShutdownOutcome> sample) {
    StressTrialResult<ShutdownOutcome> trial = TRIAL_RUNNER.runTrial(sample);
    return trial.result() == ShutdownOutcome.STUCK && trial.inconclusiveReason() != null
        ? ShutdownOutcome.UNDECIDED
        : trial.result();
  }
}
