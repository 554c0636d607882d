package dev.poolcheck.lincheck;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcheck.flaws.VariantKind;
import dev.poolcheck.pool.internal.DefaultTaskQueue;
import dev.poolcheck.pool.internal.TaskQueue;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import org.jetbrains.lincheck.datastructures.IntGen;
import org.jetbrains.lincheck.datastructures.Operation;
import org.jetbrains.lincheck.datastructures.Param;
import org.junit.jupiter.api.Test;

/**
 * Checks WorkerPool's default queue against a sequential queue. Its first segment has two slots.
 */
public class TaskQueueLincheckTest {
  private static final int CAPACITY = 2;

  private record Task(int id) implements Runnable {
    @Override
    public void run() {}
  }

  private static final Task[] TASKS = {new Task(0), new Task(1), new Task(2), new Task(3)};

  @Param(name = "task", gen = IntGen.class, conf = "1:3")
  public static class QueueOperations {
    final TaskQueue queue = TestInstanceFactory.createInstance(TaskQueue.class);

    @Operation
    public boolean offer(@Param(name = "task") int task) {
      return queue.offer(TASKS[task]);
    }

    @Operation
    public int poll() {
      return queue.poll() instanceof Task task ? task.id() : 0;
    }

    @Operation
    public boolean isEmpty() {
      return queue.isEmpty();
    }
  }

  /** Checked only unbounded, because a removed task's tombstone temporarily consumes capacity. */
  @Param(name = "task", gen = IntGen.class, conf = "1:3")
  public static class QueueOperationsWithRemove extends QueueOperations {
    @Operation
    public boolean remove(@Param(name = "task") int task) {
      return queue.remove(TASKS[task]);
    }
  }

  public static class UnboundedSpecification {
    final Queue<Integer> tasks = new ArrayDeque<>();

    public boolean offer(int task) {
      return tasks.add(task);
    }

    public int poll() {
      return tasks.isEmpty() ? 0 : tasks.remove();
    }

    public boolean isEmpty() {
      return tasks.isEmpty();
    }

    public boolean remove(int task) {
      return tasks.remove(task);
    }
  }

  public static class BoundedSpecification extends UnboundedSpecification {
    @Override
    public boolean offer(int task) {
      return tasks.size() < CAPACITY && super.offer(task);
    }
  }

  private static final LincheckSpec UNBOUNDED_SPEC =
      createSpec(
          QueueOperationsWithRemove.class,
          UnboundedSpecification.class,
          FixedScenario.of("remove(1) isEmpty", "poll isEmpty").withInitCalls("offer(1)"),
          FixedScenario.of("remove(2) poll", "poll poll")
              .withInitCalls("offer(1) offer(2) offer(3)"),
          FixedScenario.of("offer(2) poll", "offer(3) poll")
              .withInitCalls("offer(1) poll")
              .withPostCalls("poll"));

  private static final LincheckSpec BOUNDED_SPEC =
      createSpec(
          QueueOperations.class,
          BoundedSpecification.class,
          FixedScenario.of("offer(2)", "offer(3)")
              .withInitCalls("offer(1)")
              .withPostCalls("poll poll poll"),
          FixedScenario.of("poll offer(3)", "poll offer(1)").withInitCalls("offer(1) offer(2)"));

  @Test
  void unboundedQueueIsLinearizable() {
    assertLinearizable(runLincheck(UNBOUNDED_SPEC, TaskQueue.UNBOUNDED));
  }

  @Test
  void boundedQueueIsLinearizable() {
    assertLinearizable(runLincheck(BOUNDED_SPEC, CAPACITY));
  }

  @Test
  void offByOneCapacityIsViolation() {
    assertThat(runLincheck(BOUNDED_SPEC, CAPACITY + 1).violated()).isTrue();
  }

  private static LincheckSpec createSpec(
      Class<?> operationsClass, Class<?> specificationClass, FixedScenario... fixedScenarios) {
    return new LincheckSpec(
        "task-queue", false, operationsClass, specificationClass, List.of(fixedScenarios), 8);
  }

  private static Outcome runLincheck(LincheckSpec spec, int capacity) {
    return ModelChecker.run(
        new ModelCheck(
            spec,
            "queue",
            VariantKind.REPAIRED,
            Optional.empty(),
            () -> new DefaultTaskQueue(capacity)),
        2);
  }

  private static void assertLinearizable(Outcome result) {
    assertThat(result.history()).isEmpty();
    assertThat(result.violated()).isFalse();
    assertThat(result.invocations()).isGreaterThan(1_000);
  }
}
