package dev.poolcheck.lincheck;

import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadFactory;
import org.jetbrains.lincheck.datastructures.Operation;

/**
 * The operation on a shared thread factory, to be checked against {@link ThreadNameSpecification}.
 */
public final class ThreadNameOperations {
  static final LincheckSpec SPEC =
      new LincheckSpec(
          "thread-names",
          false,
          ThreadNameOperations.class,
          ThreadNameSpecification.class,
          List.of(
              FixedScenario.of("newThread", "newThread"),
              FixedScenario.of("newThread", "newThread", "newThread").withPostCalls("newThread")),
          1);

  private final ThreadFactory factory = TestInstanceFactory.createInstance(ThreadFactory.class);
  private final Set<String> names = ConcurrentHashMap.newKeySet();

  @Operation
  public String newThread() {
    String name = factory.newThread(() -> {}).getName();
    return names.add(name) ? ThreadNameSpecification.UNIQUE_NAME : name + " again";
  }
}
