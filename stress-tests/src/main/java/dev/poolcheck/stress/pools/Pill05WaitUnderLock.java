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
 * PILL-05: {@code shutdown} finds the queue full and waits for capacity, and then the worker
 * empties the queue. The worker and the signaled {@code shutdown} caller race for the queue lock.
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
    desc = "The worker waits for the pill while holding the lock that shutdown needs.")
public final class Pill05WaitUnderLock {
  private Pill05WaitUnderLock() {}

  @JCStressTest
  @JCStressMeta(Pill05WaitUnderLock.class)
  @State
  public static class Flawed {
    @Actor
    public void shutDownPool(L_Result result) {
      result.r1 =
          FullQueueShutdown.releaseTaskAfterShutdownBlocks(
              (queue, threadFactory) ->
                  new dev.poolcheck.flaws.pill05.PillPool(
                      1, 1, Duration.ZERO, queue, threadFactory));
    }
  }

  @JCStressTest
  @JCStressMeta(Pill05WaitUnderLock.class)
  @State
  public static class Repaired {
    @Actor
    public void shutDownPool(L_Result result) {
      result.r1 =
          FullQueueShutdown.releaseTaskAfterShutdownBlocks(
              (queue, threadFactory) ->
                  new dev.poolcheck.pool.pill.PillPool(1, 1, Duration.ZERO, queue, threadFactory));
    }
  }
}
