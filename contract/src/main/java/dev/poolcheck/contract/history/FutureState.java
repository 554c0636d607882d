package dev.poolcheck.contract.history;

import org.jspecify.annotations.Nullable;

/** The state of a future at the end of a trial. */
public sealed interface FutureState {
  /** Not done. */
  record Pending() implements FutureState {}

  /** Done, by cancellation. */
  record Cancelled() implements FutureState {}

  /** Done, and {@code get} returned this. */
  record Value(@Nullable Object value) implements FutureState {}

  /** Done, and {@code get} threw this. */
  record Failed(Throwable thrown) implements FutureState {}
}
