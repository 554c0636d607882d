package dev.poolcheck.explorer.strategy;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Partial-order sampling (POS), the default strategy. Each pending operation has a random priority,
 * which is drawn again when a conflicting operation runs. The enabled thread with the highest
 * priority runs, but threads that would block on a lock come later, and suspected spinners last.
 *
 * <p>The order of the random draws defines what a saved seed means. Do not change it.
 */
public final class PartialOrderSampling implements SchedulingStrategy {
  /** One execution in this many is fine-grained. */
  private static final int FINE_GRAINED_RATIO = 4;

  /** Keeps a thread with a very low priority from starving during another thread's bounded spin. */
  private static final int STEPS_BETWEEN_REDRAWS = 512;

  private SplittableRandom random = new SplittableRandom(0);
  private int[] priorityByThread = new int[8];
  private long stepCount;

  @Override
  public void beginExecution(SplittableRandom random) {
    this.random = random;
    stepCount = 0;
  }

  @Override
  public boolean selectFineGrained() {
    return random.nextInt(FINE_GRAINED_RATIO) == 0;
  }

  @Override
  public void onThreadStart(ThreadView thread) {
    if (thread.getIndex() >= priorityByThread.length) {
      priorityByThread = Arrays.copyOf(priorityByThread, 2 * thread.getIndex());
    }
    drawPriority(thread);
  }

  @Override
  public ThreadView selectThread(SchedulingPoint point) {
    ThreadView currentThread = point.getCurrentThread();
    if (currentThread != null) {
      drawPriority(currentThread);
    }
    ThreadView selected = findHighestPriorityThread(point.getEnabledThreads());
    boolean redrawsAll = ++stepCount % STEPS_BETWEEN_REDRAWS == 0;
    List<ThreadView> liveThreads = point.getLiveThreads();
    for (int i = 0, threadCount = liveThreads.size(); i < threadCount; i++) {
      ThreadView other = liveThreads.get(i);
      if (other != selected && (redrawsAll || selected.conflictsWith(other))) {
        drawPriority(other);
      }
    }
    return selected;
  }

  @Override
  public ThreadView selectWaiter(List<ThreadView> waiters) {
    return waiters.get(random.nextInt(waiters.size()));
  }

  private void drawPriority(ThreadView thread) {
    priorityByThread[thread.getIndex()] = random.nextInt();
  }

  private ThreadView findHighestPriorityThread(List<ThreadView> threads) {
    ThreadView best = threads.get(0);
    int threadCount = threads.size();
    long bestRank = threadCount == 1 ? 0 : computeRank(best);
    for (int i = 1; i < threadCount; i++) {
      ThreadView thread = threads.get(i);
      long rank = computeRank(thread);
      if (rank > bestRank) {
        best = thread;
        bestRank = rank;
      }
    }
    return best;
  }

  private long computeRank(ThreadView thread) {
    long tier = thread.isSpinSuspect() ? 0 : thread.wouldBlockOnLock() ? 1 : 2;
    return (tier << 32) + priorityByThread[thread.getIndex()];
  }
}
