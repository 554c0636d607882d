package dev.poolcheck.explorer;

import dev.poolcheck.explorer.runtime.CodeLocation;
import dev.poolcheck.explorer.runtime.DecisionSource;
import dev.poolcheck.explorer.runtime.ManagedThread;
import dev.poolcheck.explorer.strategy.Decision;
import dev.poolcheck.explorer.strategy.PendingOperation;
import dev.poolcheck.explorer.strategy.SchedulingPoint;
import dev.poolcheck.explorer.strategy.SchedulingStrategy;
import dev.poolcheck.explorer.strategy.ThreadView;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Presents one execution's threads to a strategy, and validates its decisions. It allocates nothing
 * per scheduling point.
 *
 * <p>A failure of the strategy must not propagate into the program, which could catch it. So the
 * adapter stores the first one, selects the first candidate until the execution ends, and throws
 * from {@link #endExecution}.
 */
@SuppressWarnings("NonApiType")
final class StrategyAdapter implements DecisionSource, SchedulingPoint {
  private static final class View implements ThreadView {
    final ManagedThread thread;

    View(ManagedThread thread) {
      this.thread = thread;
    }

    @Override
    public int getIndex() {
      return thread.getIndex();
    }

    @Override
    public PendingOperation getPendingOperation() {
      CodeLocation location = thread.getPendingLocation();
      String name = thread.getPendingOperationId();
      return location == null
          ? new PendingOperation(name, "", 0)
          : new PendingOperation(name, location.file(), location.line());
    }

    @Override
    public boolean conflictsWith(ThreadView other) {
      return thread.conflictsWith(((View) other).thread);
    }

    @Override
    public boolean isSpinSuspect() {
      return thread.isSpinSuspect();
    }

    @Override
    public boolean wouldBlockOnLock() {
      return thread.wouldBlockOnLock();
    }
  }

  private final class ViewList extends AbstractList<ThreadView> {
    /** A concrete type, so that C1 inlines its methods. */
    ArrayList<ManagedThread> threads = new ArrayList<>(0);

    @Override
    public ThreadView get(int index) {
      return viewByIndex[threads.get(index).getIndex()];
    }

    @Override
    public int size() {
      return threads.size();
    }

    boolean containsThread(ManagedThread thread) {
      for (int i = 0; i < threads.size(); i++) {
        if (threads.get(i) == thread) {
          return true;
        }
      }
      return false;
    }
  }

  private final SchedulingStrategy strategy;
  private final ViewList candidateViews = new ViewList();
  private final ViewList liveViews = new ViewList();
  private View[] viewByIndex = new View[8];
  private @Nullable ManagedThread currentThread;
  private @Nullable Throwable failure;

  StrategyAdapter(SchedulingStrategy strategy) {
    this.strategy = strategy;
  }

  @Override
  public void beginExecution(SplittableRandom random) {
    try {
      strategy.beginExecution(random);
    } catch (Throwable thrown) {
      failure = thrown;
    }
  }

  @Override
  public boolean selectFineGrained() {
    try {
      return failure == null && strategy.selectFineGrained();
    } catch (Throwable thrown) {
      failure = thrown;
      return false;
    }
  }

  @Override
  public void onThreadStart(ManagedThread thread) {
    int index = thread.getIndex();
    if (index >= viewByIndex.length) {
      viewByIndex = Arrays.copyOf(viewByIndex, 2 * index);
    }
    viewByIndex[index] = new View(thread);
    if (failure == null) {
      try {
        strategy.onThreadStart(viewByIndex[index]);
      } catch (Throwable thrown) {
        failure = thrown;
      }
    }
  }

  @Override
  public ManagedThread selectThread(
      ArrayList<ManagedThread> enabledThreads,
      ArrayList<ManagedThread> liveThreads,
      @Nullable ManagedThread currentThread) {
    this.currentThread = currentThread;
    liveViews.threads = liveThreads;
    return selectCandidate(enabledThreads, Decision.Kind.RUN);
  }

  @Override
  public ManagedThread selectWaiter(ArrayList<ManagedThread> waiters) {
    return selectCandidate(waiters, Decision.Kind.NOTIFY);
  }

  private ManagedThread selectCandidate(ArrayList<ManagedThread> candidates, Decision.Kind kind) {
    if (failure == null) {
      candidateViews.threads = candidates;
      try {
        ThreadView selected =
            kind == Decision.Kind.RUN
                ? strategy.selectThread(this)
                : strategy.selectWaiter(candidateViews);
        if (selected instanceof View view && candidateViews.containsThread(view.thread)) {
          return view.thread;
        }
        failure =
            new IllegalArgumentException(
                "The selected thread is not a candidate: threadIndex="
                    + (selected == null ? "null" : selected.getIndex())
                    + ", candidateIndexes="
                    + candidates.stream().map(ManagedThread::getIndex).toList());
      } catch (Throwable thrown) {
        failure = thrown;
      }
    }
    return candidates.get(0);
  }

  /** Throws {@code IllegalStateException} if the strategy failed during the execution. */
  void endExecution() {
    if (failure == null) {
      try {
        strategy.endExecution();
      } catch (Throwable thrown) {
        failure = thrown;
      }
    }
    throwIfFailed();
  }

  void throwIfFailed() {
    if (failure != null) {
      throw new IllegalStateException("The scheduling strategy failed: " + failure, failure);
    }
  }

  @Override
  public List<ThreadView> getEnabledThreads() {
    return candidateViews;
  }

  @Override
  public List<ThreadView> getLiveThreads() {
    return liveViews;
  }

  @Override
  public @Nullable ThreadView getCurrentThread() {
    return currentThread == null ? null : viewByIndex[currentThread.getIndex()];
  }
}
