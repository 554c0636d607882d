package dev.poolcheck.audit.run;

/** Thrown for an invalid option or subject. The message names the cause. */
public final class InvalidInputException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public InvalidInputException(String message) {
    super(message);
  }
}
