package dev.poolcheck.explorer.runtime;

import java.lang.instrument.Instrumentation;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The Java agent's entry points. They store the {@link Instrumentation} for later use. */
public final class Agent {
  private static volatile @Nullable Instrumentation instrumentation;

  private Agent() {}

  public static void premain(String options, Instrumentation agentInstrumentation) {
    instrumentation = agentInstrumentation;
  }

  public static void agentmain(String options, Instrumentation agentInstrumentation) {
    instrumentation = agentInstrumentation;
  }

  public static Instrumentation getInstrumentation() {
    return Objects.requireNonNull(instrumentation);
  }
}
