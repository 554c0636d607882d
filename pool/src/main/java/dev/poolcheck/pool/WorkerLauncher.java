package dev.poolcheck.pool;

import dev.poolcheck.pool.internal.TaskQueue;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;

/**
 * Starts workers, and cleans up when they exit.
 *
 * <p>The worker start protocol has three steps:
 *
 * <ol>
 *   <li>Reserve: increment the worker count in the {@link ControlWord}.
 *   <li>Create the thread, with no lock held.
 *   <li>Under the {@link WorkerRegistry} lock, recheck the run state, start the thread and register
 *       the worker. The new thread takes that lock first, so it finds its own registration.
 * </ol>
 *
 * <p>If step 2 or 3 fails, the reservation is rolled back. A worker with a first task starts only
 * in RUNNING; one that only drains the queue may also start in SHUTDOWN.
 *
 * <p>A submitter that observes a reservation may enqueue its task without starting a worker, so
 * every rollback and every worker exit must be followed by a check of the queue.
 */
record WorkerLauncher(
    ControlWord control,
    TaskQueue queue,
    WorkerRegistry registry,
    SizingPolicy sizing,
    TaskCounters counters,
    TerminationCoordinator termination,
    WorkerLoop workerLoop,
    ThreadFactory threadFactory) {

  /**
   * Maximum failed thread starts per call. The retry serves tasks queued while the failed start was
   * included in the worker count. More retries would loop on a {@code ThreadFactory} that always
   * fails.
   */
  private static final int MAX_START_ATTEMPTS = 2;

  /**
   * Starts a worker if the pool is running and the worker count is below {@code maxWorkerCount}.
   * Returns true if the worker started.
   */
  boolean addWorker(@Nullable Runnable firstTask, int maxWorkerCount) {
    if (!control.tryIncrementWorkerCount(maxWorkerCount, RunState.RUNNING)) {
      return false;
    }
    if (startReservedWorker(firstTask, RunState.RUNNING)) {
      return true;
    }
    // Another submitter may have observed the reservation and queued a task for this worker.
    ensureWorkersForQueue();
    return false;
  }

  /**
   * Starts workers until the queue is empty or the target size is reached. Returns false if thread
   * starts failed and the worker count is 0.
   */
  boolean ensureWorkersForQueue() {
    // Queued tasks must still run after shutdown(), so a worker may start in SHUTDOWN.
    RunState maxState = RunState.SHUTDOWN;
    int failureCount = 0;
    while (failureCount < MAX_START_ATTEMPTS) {
      int targetCount = sizing.getTargetSizeForQueue(counters);
      if (control.getWorkerCount() >= targetCount
          || queue.isEmpty()
          || !control.tryIncrementWorkerCount(targetCount, maxState)) {
        return true;
      }
      if (!startReservedWorker(null, maxState)) {
        failureCount++;
      }
    }
    return control.getWorkerCount() > 0;
  }

  private boolean startReservedWorker(@Nullable Runnable firstTask, RunState maxState) {
    try {
      Thread thread = threadFactory.newThread(this::runWorker);
      if (thread != null && registry.startAndRegister(new Worker(thread, firstTask), maxState)) {
        return true;
      }
    } catch (Throwable failure) {
      UncaughtExceptions.reportToHandler(failure);
    }
    control.decrementWorkerCount();
    termination.tryTerminate();
    return false;
  }

  private void runWorker() {
    Worker worker = registry.findCurrentWorker();
    if (worker == null) {
      return; // The factory started this thread itself: a failed start.
    }
    try {
      while (workerLoop.runNextTask(worker)) {}
    } finally {
      registry.remove(worker);
      Thread.interrupted(); // Do not leak an interrupt to the factory or termination hook.
      ensureWorkersForQueue();
      termination.tryTerminate();
    }
  }
}
