package dev.poolcheck.stress.queue;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE_INTERESTING;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.poolcheck.pool.internal.DefaultTaskQueue;
import dev.poolcheck.pool.internal.TaskQueue;
import dev.poolcheck.stress.environment.RandomDelay;
import java.util.concurrent.TimeUnit;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.ZZ_Result;

/**
 * Two threads transfer a task back and forth, with random delays so that it arrives while the
 * receiver spins, yields, prepares to park or is parked. The result is whether each thread always
 * received the task before the timeout.
 */
@JCStressTest
@Outcome(id = "true, true", expect = ACCEPTABLE_INTERESTING, desc = "Every task woke its worker.")
@Outcome(expect = FORBIDDEN, desc = "A worker stayed parked with a task in its queue.")
@State
public class NoLostWakeUp {
  private static final int TRANSFER_COUNT = 20;

  /** Far longer than any scheduling delay on a slow machine. */
  private static final long TIMEOUT_NANOS = TimeUnit.SECONDS.toNanos(30);

  private final TaskQueue firstQueue = new DefaultTaskQueue(TaskQueue.UNBOUNDED);
  private final TaskQueue secondQueue = new DefaultTaskQueue(TaskQueue.UNBOUNDED);

  public NoLostWakeUp() {
    firstQueue.offer(() -> {});
  }

  @Actor
  public void runFirstActor(ZZ_Result result) {
    result.r1 = transferTasks(firstQueue, secondQueue);
  }

  @Actor
  public void runSecondActor(ZZ_Result result) {
    result.r2 = transferTasks(secondQueue, firstQueue);
  }

  private static boolean transferTasks(TaskQueue source, TaskQueue target) {
    try {
      for (int i = 0; i < TRANSFER_COUNT; i++) {
        long startNanos = System.nanoTime();
        Runnable task = source.awaitTask(TIMEOUT_NANOS);
        if (task == null || System.nanoTime() - startNanos >= TIMEOUT_NANOS) {
          return false;
        }
        RandomDelay.insertDelay();
        target.offer(task);
      }
      return true;
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }
}
