package dev.poolcheck.audit.canary.pools;

import dev.poolcheck.Settings;
import dev.poolcheck.Subject;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadFactory;

/**
 * A pool that deliberately accepts tasks after shutdown. Every execution violates the rule without
 * waiting, so detection does not depend on machine load.
 */
public final class IgnoredShutdownSubject implements Subject {
  @Override
  public Executor create(Settings settings) {
    ThreadFactory threadFactory = settings.threads();
    return task -> threadFactory.newThread(task).start();
  }

  @Override
  public void shutdown(Executor pool) {}
}
