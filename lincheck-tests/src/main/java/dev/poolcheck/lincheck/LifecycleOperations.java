package dev.poolcheck.lincheck;

import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import org.jetbrains.lincheck.datastructures.Operation;

/** The lifecycle operations of a pool, to be checked against {@link LifecycleSpecification}. */
public final class LifecycleOperations {
  static final LincheckSpec SPEC =
      new LincheckSpec(
          "lifecycle-linearizable",
          true,
          LifecycleOperations.class,
          LifecycleSpecification.class,
          List.of(
              FixedScenario.of("shutdown", "isShutdown submit"),
              FixedScenario.of("shutdownNow", "isShutdown submit"),
              FixedScenario.of("submit", "submit"),
              FixedScenario.of("shutdown", "submit isShutdown").withInitCalls("submit"),
              FixedScenario.of("shutdownNow", "submit isShutdown").withInitCalls("submit"),
              FixedScenario.of("shutdown submit", "shutdownNow isShutdown").withInitCalls("submit"),
              FixedScenario.of("submit", "submit", "shutdown").withPostCalls("isShutdown submit")),
          2);

  private final ExecutorService pool = TestInstanceFactory.createInstance(ExecutorService.class);

  @Operation
  public SubmitResult submit() {
    try {
      Future<?> unused = pool.submit(() -> {});
      return SubmitResult.ACCEPTED;
    } catch (RejectedExecutionException e) {
      return SubmitResult.REJECTED;
    }
  }

  // runOnce, or most operations of a random scenario would run on a shut-down pool.
  @Operation(runOnce = true)
  public void shutdown() {
    pool.shutdown();
  }

  @Operation(runOnce = true)
  public void shutdownNow() {
    pool.shutdownNow();
  }

  @Operation
  public boolean isShutdown() {
    return pool.isShutdown();
  }
}
