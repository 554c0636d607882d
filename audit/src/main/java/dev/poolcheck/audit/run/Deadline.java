package dev.poolcheck.audit.run;

import java.time.Duration;

/** A deadline on the {@link System#nanoTime} clock. */
public record Deadline(long nanos) {
  public static Deadline after(Duration duration) {
    return new Deadline(System.nanoTime() + duration.toNanos());
  }

  /** Returns a deadline for work that is bounded by a trial count instead. */
  public static Deadline never() {
    return after(Duration.ofDays(3650));
  }

  public Deadline plus(Duration duration) {
    return new Deadline(nanos + duration.toNanos());
  }

  public Deadline minus(Duration duration) {
    return new Deadline(nanos - duration.toNanos());
  }

  public Deadline max(Deadline other) {
    return other.nanos - nanos > 0 ? other : this;
  }

  public Duration getRemainingTime() {
    return Duration.ofNanos(Math.max(0, nanos - System.nanoTime()));
  }

  public boolean hasPassed() {
    return getRemainingTime().isZero();
  }
}
