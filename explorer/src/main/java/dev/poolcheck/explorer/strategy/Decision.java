package dev.poolcheck.explorer.strategy;

/** One recorded choice of a thread. */
public record Decision(Kind kind, int threadIndex, PendingOperation operation) {
  /** The encoded schedule stores these names. */
  public enum Kind {
    /** The thread runs next. */
    RUN,
    /** {@code notify} wakes the thread. */
    NOTIFY
  }

  static Decision of(Kind kind, ThreadView thread) {
    return new Decision(kind, thread.getIndex(), thread.getPendingOperation());
  }

  boolean matches(Decision other) {
    return kind == other.kind
        && threadIndex == other.threadIndex
        && operation.matches(other.operation);
  }

  public String toText() {
    return (kind == Kind.RUN ? "run" : "notify")
        + " thread "
        + threadIndex
        + " ("
        + operation.toText()
        + ")";
  }
}
