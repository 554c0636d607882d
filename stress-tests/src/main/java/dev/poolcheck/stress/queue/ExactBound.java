package dev.poolcheck.stress.queue;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE_INTERESTING;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.poolcheck.pool.internal.DefaultTaskQueue;
import dev.poolcheck.pool.internal.TaskQueue;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.IZ_Result;

/**
 * Two threads fill a bounded queue. The result is the number of accepted tasks minus {@code
 * CAPACITY}, and whether both threads added a task.
 */
@JCStressTest
@Outcome(id = "0, false", expect = ACCEPTABLE, desc = "One thread filled the queue alone.")
@Outcome(
    id = "0, true",
    expect = ACCEPTABLE_INTERESTING,
    desc = "The queue accepted exactly its capacity.")
@Outcome(expect = FORBIDDEN, desc = "The queue accepted more or fewer tasks than its capacity.")
@State
public class ExactBound {
  private static final int CAPACITY = 100;

  private final TaskQueue queue = new DefaultTaskQueue(CAPACITY);
  private int firstAcceptedCount;
  private int secondAcceptedCount;

  @Actor
  public void runFirstActor() {
    firstAcceptedCount = fillQueue();
  }

  @Actor
  public void runSecondActor() {
    secondAcceptedCount = fillQueue();
  }

  @Arbiter
  public void recordResult(IZ_Result result) {
    result.r1 = firstAcceptedCount + secondAcceptedCount - CAPACITY;
    result.r2 = firstAcceptedCount > 0 && secondAcceptedCount > 0;
  }

  private int fillQueue() {
    int acceptedCount = 0;
    while (acceptedCount <= CAPACITY && queue.offer(() -> {})) {
      acceptedCount++;
    }
    return acceptedCount;
  }
}
