package dev.poolcheck.lincheck;

import dev.poolcheck.Rejection;
import dev.poolcheck.Settings;
import java.time.Duration;
import java.util.concurrent.ThreadFactory;

/**
 * Pool settings whose worker threads do nothing, and under which only a shutdown causes a
 * rejection.
 */
final class NoOpWorkerSettings implements Settings {
  /** The first submit starts a worker and the rest queue, so both paths race the shutdown. */
  @Override
  public int core() {
    return 1;
  }

  @Override
  public int max() {
    return 2;
  }

  @Override
  public Duration keepAlive() {
    return Duration.ofMinutes(1);
  }

  /** Exceeds the number of tasks and poison pills in any scenario. */
  @Override
  public int queueCapacity() {
    return 16;
  }

  /**
   * A real worker would still be blocked when the scenario ends, which Lincheck reports as a
   * deadlock.
   */
  @Override
  public ThreadFactory threads() {
    return worker -> new Thread(() -> {});
  }

  @Override
  public Rejection rejection() {
    return Rejection.THROW;
  }
}
