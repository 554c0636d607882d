package dev.poolcheck.lincheck;

import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * Creates the object under test for an operations class, and counts the invocations. Static,
 * because Lincheck instantiates that class with its no-argument constructor, once per invocation.
 */
final class TestInstanceFactory {
  private static @Nullable Callable<?> delegate;
  private static long instanceCount;

  private TestInstanceFactory() {}

  static void setDelegate(Callable<?> instanceFactory) {
    delegate = instanceFactory;
    instanceCount = 0;
  }

  static <T> T createInstance(Class<T> type) {
    try {
      T instance =
          type.cast(Objects.requireNonNull(delegate, "no Lincheck case is running").call());
      instanceCount++;
      return instance;
    } catch (Exception e) {
      throw new IllegalStateException("Cannot create the object under test: " + e, e);
    }
  }

  static long getInstanceCount() {
    return instanceCount;
  }
}
