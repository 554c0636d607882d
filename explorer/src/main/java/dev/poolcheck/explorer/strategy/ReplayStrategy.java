package dev.poolcheck.explorer.strategy;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Follows a recorded schedule. From the first divergence on, it completes the execution by
 * partial-order sampling.
 */
public final class ReplayStrategy implements SchedulingStrategy {
  private final Schedule schedule;
  private final SchedulingStrategy fallback = new PartialOrderSampling();
  private int decisionIndex;
  private @Nullable Divergence divergence;

  public ReplayStrategy(Schedule schedule) {
    this.schedule = schedule;
  }

  /**
   * Returns the latest execution's first divergence, or empty if it followed the whole schedule.
   */
  public Optional<Divergence> getDivergence() {
    return Optional.ofNullable(divergence);
  }

  @Override
  public void beginExecution(SplittableRandom random) {
    decisionIndex = 0;
    divergence = null;
    fallback.beginExecution(random);
  }

  @Override
  public boolean selectFineGrained() {
    return schedule.isFineGrained();
  }

  @Override
  public void onThreadStart(ThreadView thread) {
    fallback.onThreadStart(thread);
  }

  @Override
  public ThreadView selectThread(SchedulingPoint point) {
    ThreadView recorded = followDecision(Decision.Kind.RUN, point.getEnabledThreads());
    return recorded != null ? recorded : fallback.selectThread(point);
  }

  @Override
  public ThreadView selectWaiter(List<ThreadView> waiters) {
    ThreadView recorded = followDecision(Decision.Kind.NOTIFY, waiters);
    return recorded != null ? recorded : fallback.selectWaiter(waiters);
  }

  @Override
  public void endExecution() {
    Decision expected = getExpectedDecision();
    if (divergence == null && expected != null) {
      divergence = new Divergence(decisionIndex, expected, List.of());
    }
  }

  /** Returns the candidate that the next decision names, or null if the execution has diverged. */
  private @Nullable ThreadView followDecision(Decision.Kind kind, List<ThreadView> candidates) {
    if (divergence != null) {
      return null;
    }
    Decision expected = getExpectedDecision();
    List<Decision> enabled = new ArrayList<>();
    for (ThreadView candidate : candidates) {
      Decision decision = Decision.of(kind, candidate);
      if (expected != null && expected.matches(decision)) {
        decisionIndex++;
        return candidate;
      }
      enabled.add(decision);
    }
    divergence = new Divergence(decisionIndex, expected, enabled);
    return null;
  }

  private @Nullable Decision getExpectedDecision() {
    return decisionIndex < schedule.decisions().size()
        ? schedule.decisions().get(decisionIndex)
        : null;
  }
}
