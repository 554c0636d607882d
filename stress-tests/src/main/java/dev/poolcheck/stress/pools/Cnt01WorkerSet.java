package dev.poolcheck.stress.pools;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE_INTERESTING;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.poolcheck.stress.environment.RandomDelay;
import java.util.Set;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressMeta;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.II_Result;

/**
 * CNT-01: a worker is removed from the set while another thread adds it. The result is the set's
 * {@code size()} and its actual member count. Only a sample in which the removal finds no member
 * can expose the flaw.
 */
@Outcome(id = "0, 0", expect = ACCEPTABLE, desc = "The worker was added and then removed.")
@Outcome(
    id = "1, 1",
    expect = ACCEPTABLE_INTERESTING,
    desc = "The removal came first and found nothing.")
@Outcome(
    id = "-?\\d+, \\d+",
    expect = FORBIDDEN,
    desc = "The size differs from the number of members.")
public final class Cnt01WorkerSet {
  private Cnt01WorkerSet() {}

  @JCStressTest
  @JCStressMeta(Cnt01WorkerSet.class)
  @State
  public static class Flawed {
    private final Set<String> workers = new dev.poolcheck.flaws.cnt01.WorkerSet<>();

    @Actor
    public void addWorker() {
      RandomDelay.insertDelay();
      workers.add("worker");
    }

    @Actor
    public void removeWorker() {
      RandomDelay.insertDelay();
      workers.remove("worker");
    }

    @Arbiter
    public void recordResult(II_Result result) {
      result.r1 = workers.size();
      result.r2 = workers.contains("worker") ? 1 : 0;
    }
  }

  @JCStressTest
  @JCStressMeta(Cnt01WorkerSet.class)
  @State
  public static class Repaired {
    private final Set<String> workers = new dev.poolcheck.pool.counting.WorkerSet<>();

    @Actor
    public void addWorker() {
      RandomDelay.insertDelay();
      workers.add("worker");
    }

    @Actor
    public void removeWorker() {
      RandomDelay.insertDelay();
      workers.remove("worker");
    }

    @Arbiter
    public void recordResult(II_Result result) {
      result.r1 = workers.size();
      result.r2 = workers.contains("worker") ? 1 : 0;
    }
  }
}
