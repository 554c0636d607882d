package dev.poolcheck.stress.queue;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE_INTERESTING;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.poolcheck.pool.internal.DefaultTaskQueue;
import dev.poolcheck.pool.internal.TaskQueue;
import dev.poolcheck.stress.engine.OverlapDetector;
import java.util.concurrent.FutureTask;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.IIII_Result;

/**
 * A submitter removes its task while a worker polls it. The result is whether each of them got the
 * task, the final size, and 1 if the actors overlapped.
 */
@JCStressTest
@Outcome(
    id = {"1, 0, 0, 0", "0, 1, 0, 0"},
    expect = ACCEPTABLE,
    desc = "The actors did not overlap.")
@Outcome(id = "1, 0, 0, 1", expect = ACCEPTABLE_INTERESTING, desc = "remove succeeded.")
@Outcome(id = "0, 1, 0, 1", expect = ACCEPTABLE_INTERESTING, desc = "poll succeeded.")
@Outcome(expect = FORBIDDEN, desc = "Both or neither succeeded, or the size is not 0.")
@State
public class TakeBack {
  private final OverlapDetector overlap = new OverlapDetector();
  private final TaskQueue queue = new DefaultTaskQueue(TaskQueue.UNBOUNDED);
  private final Runnable task = new FutureTask<>(() -> 0);

  public TakeBack() {
    queue.offer(task);
  }

  @Actor
  public void removeTask(IIII_Result result) {
    overlap.runFirstActor(() -> result.r1 = queue.remove(task) ? 1 : 0);
  }

  @Actor
  public void pollTask(IIII_Result result) {
    overlap.runSecondActor(() -> result.r2 = queue.poll() == task ? 1 : 0);
  }

  @Arbiter
  public void recordResult(IIII_Result result) {
    result.r3 = queue.size();
    result.r4 = overlap.hasOverlap() ? 1 : 0;
  }
}
