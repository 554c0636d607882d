package dev.poolcheck.benchmarks.fray;

import dev.poolcheck.benchmarks.detection.FrayScheduler;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.pastalab.fray.core.ThreadContext;
import org.pastalab.fray.core.randomness.Randomness;
import org.pastalab.fray.core.scheduler.PCTScheduler;
import org.pastalab.fray.core.scheduler.POSScheduler;
import org.pastalab.fray.core.scheduler.RandomScheduler;
import org.pastalab.fray.core.scheduler.Scheduler;

/** Wraps a Fray scheduler, so that a waiting main thread runs only if no other is enabled. */
final class MainLastScheduler extends Scheduler {
  private static final int PCT_CHANGE_POINT_COUNT = 3;

  private final Scheduler delegate;
  private Collection<ThreadContext> allThreads = List.of();
  boolean isMainThreadWaiting;

  private MainLastScheduler(Scheduler delegate, Randomness randomness) {
    super(randomness);
    this.delegate = delegate;
  }

  static MainLastScheduler fromSystemProperty(Randomness randomness) {
    return new MainLastScheduler(
        switch (FrayScheduler.valueOf(System.getProperty(FrayScheduler.PROPERTY))) {
          case POS -> new POSScheduler(randomness);
          case PCT -> new PCTScheduler(randomness, PCT_CHANGE_POINT_COUNT, 0);
          case RANDOM -> new RandomScheduler(randomness);
        },
        randomness);
  }

  /** Returns the trial's threads, except the main thread. */
  List<ThreadContext> getOtherThreads() {
    return excludeMainThread(allThreads);
  }

  @Override
  public ThreadContext scheduleNextOperation(
      List<ThreadContext> enabled, Collection<ThreadContext> all) {
    allThreads = all;
    return delegate.scheduleNextOperation(
        isMainThreadWaiting && enabled.size() > 1 ? excludeMainThread(enabled) : enabled, all);
  }

  @Override
  public Scheduler nextIteration(Randomness randomness) {
    return new MainLastScheduler(delegate.nextIteration(randomness), randomness);
  }

  private static List<ThreadContext> excludeMainThread(Collection<ThreadContext> threads) {
    List<ThreadContext> otherThreads = new ArrayList<>(threads);
    otherThreads.removeIf(thread -> thread.getIndex() == 0);
    return otherThreads;
  }
}
