package dev.poolcheck.stress.pools;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE_INTERESTING;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import java.time.Duration;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressMeta;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/**
 * PILL-06: the worker empties the queue just after the queue has rejected the pill. The worker's
 * not-full signal races with the start of the wait in {@code shutdown}.
 */
@Outcome(
    id = "TERMINATED",
    expect = ACCEPTABLE_INTERESTING,
    desc = "The pill was enqueued and the worker took it.")
@Outcome(id = "NOT_REACHED", expect = ACCEPTABLE, desc = "The task ended too early for the race.")
@Outcome(id = "UNDECIDED", expect = ACCEPTABLE, desc = "Quiescence was not confirmed.")
@Outcome(
    id = "STUCK",
    expect = FORBIDDEN,
    desc = "The signal was lost, so shutdown waits for capacity in an empty queue.")
public final class Pill06LostSignal {
  private Pill06LostSignal() {}

  @JCStressTest
  @JCStressMeta(Pill06LostSignal.class)
  @State
  public static class Flawed {
    @Actor
    public void shutDownPool(L_Result result) {
      result.r1 =
          FullQueueShutdown.releaseTaskDuringRejectedOffer(
              (queue, threadFactory) ->
                  new dev.poolcheck.flaws.pill06.PillPool(
                      1, 1, Duration.ZERO, queue, threadFactory));
    }
  }

  @JCStressTest
  @JCStressMeta(Pill06LostSignal.class)
  @State
  public static class Repaired {
    @Actor
    public void shutDownPool(L_Result result) {
      result.r1 =
          FullQueueShutdown.releaseTaskDuringRejectedOffer(
              (queue, threadFactory) ->
                  new dev.poolcheck.pool.pill.PillPool(1, 1, Duration.ZERO, queue, threadFactory));
    }
  }
}
