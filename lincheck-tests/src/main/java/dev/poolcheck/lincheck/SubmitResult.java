package dev.poolcheck.lincheck;

/** Whether a pool accepted or rejected a submitted task. */
public enum SubmitResult {
  ACCEPTED,
  REJECTED
}
