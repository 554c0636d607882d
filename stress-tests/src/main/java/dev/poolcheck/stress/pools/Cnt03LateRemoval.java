package dev.poolcheck.stress.pools;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE_INTERESTING;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressMeta;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/**
 * CNT-03: like CNT-02, but {@code getTask} has a lock. The first worker times out and unlocks; the
 * second can then read the pool size before the first is removed from the set.
 */
@Outcome(
    id = "ONE_RETIRED",
    expect = ACCEPTABLE_INTERESTING,
    desc = "Both workers timed out, and only one retired.")
@Outcome(id = "NOT_REACHED", expect = ACCEPTABLE, desc = "Only one worker timed out.")
@Outcome(
    id = "UNDECIDED",
    expect = ACCEPTABLE,
    desc = "A worker could still retire at the timeout.")
@Outcome(
    id = "BOTH_RETIRED",
    expect = FORBIDDEN,
    desc = "Both workers retired, which left the pool below core.")
public final class Cnt03LateRemoval {
  private Cnt03LateRemoval() {}

  @JCStressTest
  @JCStressMeta(Cnt03LateRemoval.class)
  @State
  public static class Flawed {
    @Actor
    public void retireWorkers(L_Result result) {
      var fixture = new IdleWorkerFixture();
      var pool =
          new dev.poolcheck.flaws.cnt03.CountingPool(
              1, 2, IdleWorkerFixture.KEEP_ALIVE, fixture.getQueue(), fixture);
      result.r1 = fixture.runSample(pool, pool::getPoolSize);
    }
  }

  @JCStressTest
  @JCStressMeta(Cnt03LateRemoval.class)
  @State
  public static class Repaired {
    @Actor
    public void retireWorkers(L_Result result) {
      var fixture = new IdleWorkerFixture();
      var pool =
          new dev.poolcheck.pool.counting.CountingPool(
              1, 2, IdleWorkerFixture.KEEP_ALIVE, fixture.getQueue(), fixture);
      result.r1 = fixture.runSample(pool, pool::getPoolSize);
    }
  }
}
