package dev.poolcheck.explorer.instrumentation;

/** Which operations of a class are instrumented. */
public enum InstrumentationLevel {
  /** Code under test: all accesses are instrumented, and traces refer to its lines. */
  SUBJECT,
  /** The JDK's queues, futures and atomics: only synchronizing accesses. */
  LIBRARY,
  /** The interpreter: thread operations and monitors, but no fields. */
  HARNESS,
  /** {@code Thread.join}: only its monitor and its clock reads. */
  MONITORS,
  /** Locks, latches and semaphores: each call is one step. */
  SYNCHRONIZER,
  /** Code that the JDK's caches also use: it records happens-before, with no scheduling point. */
  ORDERING_ONLY,
  /** Only calls that have a replacement, such as for the current thread and the time. */
  THREAD_AWARE,
  /** Not instrumented, except by {@link JdkPatches}. */
  NONE;

  boolean tracksVolatiles() {
    return this == SUBJECT || this == LIBRARY;
  }

  /** Whether its loops count towards a spin, and its calls to loggers and the like are ignored. */
  boolean tracksControlFlow() {
    return tracksVolatiles() || this == HARNESS;
  }

  boolean tracksMonitors() {
    return tracksControlFlow() || this == MONITORS || this == ORDERING_ONLY;
  }
}
