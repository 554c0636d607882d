package dev.poolcheck.lincheck;

import java.util.List;
import java.util.Set;
import org.jetbrains.lincheck.datastructures.IntGen;
import org.jetbrains.lincheck.datastructures.Operation;
import org.jetbrains.lincheck.datastructures.Param;

/** The operations on a set of workers, to be checked against {@link WorkerSetSpecification}. */
// Only two workers, so that most operations conflict.
@Param(name = "worker", gen = IntGen.class, conf = "1:2")
public final class WorkerSetOperations {
  static final LincheckSpec SPEC =
      new LincheckSpec(
          "worker-set",
          false,
          WorkerSetOperations.class,
          WorkerSetSpecification.class,
          List.of(
              FixedScenario.of("add(1)", "size contains(1) size"),
              FixedScenario.of("add(1)", "remove(1) size"),
              FixedScenario.of("add(1)", "add(1)").withPostCalls("size"),
              FixedScenario.of("remove(1)", "remove(1)")
                  .withInitCalls("add(1)")
                  .withPostCalls("size")),
          6);

  @SuppressWarnings("unchecked") // The set is new and empty, so it may hold any type.
  private final Set<Integer> workers = TestInstanceFactory.createInstance(Set.class);

  @Operation
  public boolean add(@Param(name = "worker") int worker) {
    return workers.add(worker);
  }

  @Operation
  public boolean remove(@Param(name = "worker") int worker) {
    return workers.remove(worker);
  }

  @Operation
  public boolean contains(@Param(name = "worker") int worker) {
    return workers.contains(worker);
  }

  @Operation
  public int size() {
    return workers.size();
  }
}
