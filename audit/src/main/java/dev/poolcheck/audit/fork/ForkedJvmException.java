package dev.poolcheck.audit.fork;

/** A forked JVM exited, timed out or threw during a request. The next request starts a new JVM. */
public final class ForkedJvmException extends Exception {
  private static final long serialVersionUID = 1;

  ForkedJvmException(String summary, String detail) {
    super(detail.isBlank() ? summary : summary + ":\n" + detail.strip());
  }

  /** Returns the cause, followed by the JVM's last output or the stack trace. */
  public String getDescription() {
    return String.valueOf(getMessage());
  }
}
