package dev.poolcheck.stress.pools;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import java.util.concurrent.ArrayBlockingQueue;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressMeta;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.I_Result;

/**
 * CNT-02: two workers of a pool with core 1 go idle together. With no lock in {@code getTask}, each
 * sees a pool above core and waits with a timeout. The result is the number of workers left.
 */
@Outcome(
    id = "1",
    expect = ACCEPTABLE,
    desc = "The surplus worker retired; the core worker stayed.")
@Outcome(id = "2", expect = ACCEPTABLE, desc = "The machine was too slow for either to retire yet.")
@Outcome(
    id = "0",
    expect = FORBIDDEN,
    desc = "Both workers retired, which left the pool below core.")
public final class Cnt02UnlockedRetirement {
  private Cnt02UnlockedRetirement() {}

  @JCStressTest
  @JCStressMeta(Cnt02UnlockedRetirement.class)
  @State
  public static class Flawed {
    @Actor
    public void goIdle(I_Result result) {
      var idle = new TwoIdleWorkers();
      var pool =
          new dev.poolcheck.flaws.cnt02.CountingPool(
              1, 2, TwoIdleWorkers.KEEP_ALIVE, new ArrayBlockingQueue<>(1), idle);
      result.r1 = idle.sizeAfterKeepAlive(pool, pool::poolSize);
    }
  }

  @JCStressTest
  @JCStressMeta(Cnt02UnlockedRetirement.class)
  @State
  public static class Repaired {
    @Actor
    public void goIdle(I_Result result) {
      var idle = new TwoIdleWorkers();
      var pool =
          new dev.poolcheck.pool.counting.CountingPool(
              1, 2, TwoIdleWorkers.KEEP_ALIVE, new ArrayBlockingQueue<>(1), idle);
      result.r1 = idle.sizeAfterKeepAlive(pool, pool::poolSize);
    }
  }
}
