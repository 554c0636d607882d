package dev.poolcheck.explorer;

/** The explorer cannot instrument this JDK. The message is one line, written for the user. */
public final class UnsupportedJdkException extends IllegalStateException {
  private static final long serialVersionUID = 1;

  UnsupportedJdkException(String message) {
    super(message);
  }
}
