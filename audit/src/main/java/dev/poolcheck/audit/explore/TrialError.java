package dev.poolcheck.audit.explore;

import java.io.Serializable;

/** Why a trial gave no verdict. */
public record TrialError(Kind kind, String reason) implements Serializable {
  /** Returns the first line of {@code reason} without digits, for grouping equal errors. */
  public String getNormalizedReason() {
    return reason.lines().findFirst().orElse("").replaceAll("\\d+", "");
  }

  /** The category of the error. */
  public enum Kind {
    /** The subject offers no pool with the scenario's settings. */
    UNSUPPORTED_SETTINGS,
    /** The subject cannot be loaded, or cannot make a pool. */
    INVALID_SUBJECT,
    /** Some of the subject's work ran outside the scheduler. */
    UNCONTROLLED,
    /** The trial hung or threw, or its JVM died. */
    FAILED
  }
}
