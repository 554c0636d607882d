package dev.poolcheck.contract.stage;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The state of one thread of a quiescent trial.
 *
 * @param crash the uncaught exception that ended the thread
 * @param timeout the total duration of its timed wait, if the engine knows it
 */
public record ThreadState(
    Thread thread, Status status, @Nullable Throwable crash, @Nullable Duration timeout) {
  /** What the thread is doing. */
  public enum Status {
    BLOCKED,
    /** Running without progress. */
    SPINNING,
    /** Stopped by {@link Stage#limitThreadReplacement} as it was about to start a thread. */
    SUSPENDED,
    ENDED
  }

  public boolean isAlive() {
    return status != Status.ENDED;
  }
}
