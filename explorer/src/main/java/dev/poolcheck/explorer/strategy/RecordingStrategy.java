package dev.poolcheck.explorer.strategy;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;

/** Records the decisions of another strategy. */
public final class RecordingStrategy implements SchedulingStrategy {
  private final SchedulingStrategy delegate;
  private final List<Decision> decisions = new ArrayList<>();
  private boolean isFineGrained;

  public RecordingStrategy(SchedulingStrategy delegate) {
    this.delegate = delegate;
  }

  /**
   * Returns the latest execution's schedule, unless it exceeded {@link
   * Schedule#MAX_DECISION_COUNT}.
   */
  public Optional<Schedule> getSchedule() {
    return hasOverflowed() ? Optional.empty() : Optional.of(new Schedule(isFineGrained, decisions));
  }

  @Override
  public void beginExecution(SplittableRandom random) {
    decisions.clear();
    delegate.beginExecution(random);
  }

  @Override
  public boolean selectFineGrained() {
    isFineGrained = delegate.selectFineGrained();
    return isFineGrained;
  }

  @Override
  public void onThreadStart(ThreadView thread) {
    delegate.onThreadStart(thread);
  }

  @Override
  public ThreadView selectThread(SchedulingPoint point) {
    return recordDecision(Decision.Kind.RUN, delegate.selectThread(point));
  }

  @Override
  public ThreadView selectWaiter(List<ThreadView> waiters) {
    return recordDecision(Decision.Kind.NOTIFY, delegate.selectWaiter(waiters));
  }

  @Override
  public void endExecution() {
    delegate.endExecution();
  }

  private ThreadView recordDecision(Decision.Kind kind, ThreadView selected) {
    if (!hasOverflowed()) {
      decisions.add(Decision.of(kind, selected));
    }
    return selected;
  }

  private boolean hasOverflowed() {
    return decisions.size() > Schedule.MAX_DECISION_COUNT;
  }
}
