package dev.poolcheck.contract.history;

import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Marks a throwable that the harness injects into a task or the thread factory. */
public interface InjectedFailure {
  /** Returns the task that threw this; empty if the thread factory did. */
  Optional<TaskRecord> getTask();

  /** Finds an injected failure in {@code thrown} or its causes. */
  static Optional<InjectedFailure> findInCauses(@Nullable Throwable thrown) {
    // The limit guards against a cycle of causes.
    return Stream.iterate(thrown, Objects::nonNull, Throwable::getCause)
        .limit(16)
        .filter(InjectedFailure.class::isInstance)
        .map(InjectedFailure.class::cast)
        .findFirst();
  }

  /** Thrown by a task or by the thread factory. */
  final class InjectedException extends RuntimeException implements InjectedFailure {
    private static final long serialVersionUID = 1;
    private final transient @Nullable TaskRecord task;

    public InjectedException(@Nullable TaskRecord task) {
      super("injected failure", null, true, false);
      this.task = task;
    }

    @Override
    public Optional<TaskRecord> getTask() {
      return Optional.ofNullable(task);
    }
  }

  /** Thrown by a task. */
  final class InjectedError extends Error implements InjectedFailure {
    private static final long serialVersionUID = 1;
    private final transient TaskRecord task;

    public InjectedError(TaskRecord task) {
      super("injected failure", null, true, false);
      this.task = task;
    }

    @Override
    public Optional<TaskRecord> getTask() {
      return Optional.of(task);
    }
  }

  /** What the JVM throws when it cannot start a thread; pools catch it by type. */
  final class InjectedStartFailure extends OutOfMemoryError implements InjectedFailure {
    private static final long serialVersionUID = 1;

    public InjectedStartFailure() {
      super("unable to create native thread (injected failure)");
    }

    @Override
    public Optional<TaskRecord> getTask() {
      return Optional.empty();
    }
  }
}
