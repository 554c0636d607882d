package dev.poolcheck.explorer;

import org.jspecify.annotations.Nullable;

/**
 * How one execution ended.
 *
 * @param reason why it did not complete, as a sentence; empty if it did
 * @param thrown what the body threw, or else the first uncaught throwable of another thread that
 *     the body did not observe
 * @param jvmUsable false if a thread could not be stopped: run no further execution in this JVM
 * @param fingerprint equal for two executions that made the same scheduling choices
 */
public record Outcome(
    Status status,
    String reason,
    @Nullable Throwable thrown,
    boolean jvmUsable,
    long stepCount,
    long switchCount,
    long fingerprint) {

  /** Only a completed execution counts as explored. */
  public enum Status {
    /** The body returned, and no other thread crashed or deadlocked unobserved. */
    COMPLETED,
    /** The body threw, or another thread did and neither a handler nor the body observed it. */
    THREW,
    /** The main thread blocked or spun forever, or other threads deadlocked unobserved. */
    DEADLOCKED,
    /** Some work ran outside the scheduler, so the body's observations are invalid. */
    ESCAPED,
    /** A thread blocked or looped where the scheduler cannot see, and real time ran out. */
    WATCHDOG
  }
}
