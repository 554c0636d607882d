package dev.poolcheck.benchmarks.fray;

import static org.pastalab.fray.rmi.ThreadState.Completed;
import static org.pastalab.fray.rmi.ThreadState.Created;

import dev.poolcheck.contract.stage.Stage;
import dev.poolcheck.contract.stage.ThreadState;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.pastalab.fray.core.ThreadContext;
import org.pastalab.fray.core.concurrency.operations.BlockedOperation;
import org.pastalab.fray.runtime.Runtime;

/** The execution environment of one trial under Fray. */
final class FrayEnvironment implements Stage {
  /** The virtual time of one advance: more than two keep-alives. */
  private static final long TIME_STEP_MILLIS = 250;

  private final MainLastScheduler scheduler;
  private final Map<Thread, Throwable> uncaughtExceptions;

  @SuppressWarnings("UnusedVariable") // The write is a scheduling point for Fray.
  private volatile boolean schedulingPoint;

  FrayEnvironment(MainLastScheduler scheduler, Map<Thread, Throwable> uncaughtExceptions) {
    this.scheduler = scheduler;
    this.uncaughtExceptions = uncaughtExceptions;
  }

  @Override
  @SuppressWarnings("ThreadPriorityCheck") // Under Fray, yield calls the scheduler.
  public void awaitQuiescence() {
    scheduler.isMainThreadWaiting = true;
    Thread.yield();
    scheduler.isMainThreadWaiting = false;
  }

  @Override
  public void letTimePass(LongSupplier progress) {
    awaitQuiescence();
    long lastProgress = -1;
    while (lastProgress != progress.getAsLong() && callInIgnoredSection(this::hasPendingTimeout)) {
      lastProgress = progress.getAsLong();
      try {
        Thread.sleep(TIME_STEP_MILLIS);
      } catch (InterruptedException e) {
        throw new IllegalStateException("the main thread was interrupted", e);
      }
      awaitQuiescence();
    }
  }

  @Override
  public List<ThreadState> threads() {
    return callInIgnoredSection(
        () ->
            scheduler.getOtherThreads().stream()
                .filter(context -> context.getState() != Created)
                .sorted(Comparator.comparingInt(ThreadContext::getIndex))
                .map(this::getThreadState)
                .toList());
  }

  @Override
  public boolean isExact() {
    return true;
  }

  @Override
  public void pause() {
    schedulingPoint = true;
  }

  private ThreadState getThreadState(ThreadContext context) {
    var status =
        context.getState() == Completed ? ThreadState.Status.ENDED : ThreadState.Status.BLOCKED;
    return new ThreadState(
        context.getThread(), status, uncaughtExceptions.get(context.getThread()), null);
  }

  private boolean hasPendingTimeout() {
    return scheduler.getOtherThreads().stream()
        .anyMatch(
            context ->
                context.getPendingOperation() instanceof BlockedOperation wait && wait.isTimed());
  }

  private static <T> T callInIgnoredSection(Supplier<T> query) {
    Runtime.onSkipPrimitive("environment");
    try {
      return query.get();
    } finally {
      Runtime.onSkipPrimitiveDone("environment");
    }
  }
}
