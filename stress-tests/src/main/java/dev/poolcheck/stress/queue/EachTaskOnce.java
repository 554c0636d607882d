package dev.poolcheck.stress.queue;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE_INTERESTING;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.poolcheck.pool.internal.DefaultTaskQueue;
import dev.poolcheck.pool.internal.TaskQueue;
import dev.poolcheck.stress.engine.OverlapDetector;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.IIII_Result;

/**
 * Two threads each repeatedly offer a task and poll one, across several segments. The capacity is
 * one task per thread, so no offer may be rejected. The result is the number of empty polls, the
 * number of tasks not taken exactly once, the final size, and 1 if the actors overlapped.
 */
@JCStressTest
@Outcome(id = "0, 0, 0, 0", expect = ACCEPTABLE, desc = "The actors did not overlap.")
@Outcome(id = "0, 0, 0, 1", expect = ACCEPTABLE_INTERESTING, desc = "Each task was taken once.")
@Outcome(expect = FORBIDDEN, desc = "A task was lost, missed by poll or taken twice.")
@State
public class EachTaskOnce {
  private static final int TASKS_PER_ACTOR = 300;

  private final OverlapDetector overlap = new OverlapDetector();
  private final TaskQueue queue = new DefaultTaskQueue(2);
  private final AtomicIntegerArray runCounts = new AtomicIntegerArray(2 * TASKS_PER_ACTOR);
  private final AtomicInteger emptyPollCount = new AtomicInteger();

  @Actor
  public void runFirstActor() {
    overlap.runFirstActor(() -> offerAndPollTasks(0));
  }

  @Actor
  public void runSecondActor() {
    overlap.runSecondActor(() -> offerAndPollTasks(TASKS_PER_ACTOR));
  }

  @Arbiter
  public void recordResult(IIII_Result result) {
    result.r1 = emptyPollCount.get();
    result.r2 =
        (int) IntStream.range(0, runCounts.length()).filter(id -> runCounts.get(id) != 1).count();
    result.r3 = queue.size();
    result.r4 = overlap.hasOverlap() ? 1 : 0;
  }

  private void offerAndPollTasks(int firstId) {
    for (int i = 0; i < TASKS_PER_ACTOR; i++) {
      int id = firstId + i;
      queue.offer(() -> runCounts.incrementAndGet(id));
      Runnable task = queue.poll();
      if (task == null) {
        emptyPollCount.incrementAndGet();
      } else {
        task.run();
      }
    }
  }
}
