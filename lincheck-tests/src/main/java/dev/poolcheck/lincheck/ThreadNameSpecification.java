package dev.poolcheck.lincheck;

/** Specifies that every thread has a unique name. The names and their order are unspecified. */
public final class ThreadNameSpecification {
  static final String UNIQUE_NAME = "a fresh name";

  public String newThread() {
    return UNIQUE_NAME;
  }
}
