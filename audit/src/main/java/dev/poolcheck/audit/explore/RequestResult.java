package dev.poolcheck.audit.explore;

import java.io.Serializable;
import java.util.Optional;
import java.util.function.Supplier;

/** The value of a request to a forked JVM, or the error that prevented it. */
public sealed interface RequestResult<T extends Serializable> extends Serializable {
  /** The request produced {@code value}. */
  record Success<T extends Serializable>(T value) implements RequestResult<T> {}

  /** The request failed with {@code error}. */
  record Failure<T extends Serializable>(TrialError error) implements RequestResult<T> {}

  default Optional<T> getValue() {
    return this instanceof Success<T> result ? Optional.of(result.value()) : Optional.empty();
  }

  default Optional<TrialError> getError() {
    return this instanceof Failure<T> result ? Optional.of(result.error()) : Optional.empty();
  }

  /** Runs {@code request} in this JVM, converting a trial exception to a failure. */
  static <T extends Serializable> RequestResult<T> from(Supplier<T> request) {
    try {
      return new Success<>(request.get());
    } catch (ScenarioBody.TrialException e) {
      return new Failure<>(e.getError());
    }
  }
}
