package dev.poolcheck.lincheck;

/**
 * The sequential specification of a pool with unbounded capacity: one flag, set by either shutdown
 * method.
 */
public final class LifecycleSpecification {
  private boolean shutDown;

  public SubmitResult submit() {
    return shutDown ? SubmitResult.REJECTED : SubmitResult.ACCEPTED;
  }

  public void shutdown() {
    shutDown = true;
  }

  /** Returns no tasks, because correct pools set the state and drain the queue non-atomically. */
  public void shutdownNow() {
    shutDown = true;
  }

  public boolean isShutdown() {
    return shutDown;
  }
}
