package dev.poolcheck.flaws.published.jdk;

import dev.poolcheck.Settings;
import dev.poolcheck.Subject;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** The running JDK's {@link ThreadPoolExecutor}, with a bounded queue and its default policy. */
public final class JdkSubject implements Subject {
  @Override
  public ThreadPoolExecutor create(Settings settings) {
    return new ThreadPoolExecutor(
        settings.core(),
        settings.max(),
        settings.keepAlive().toNanos(),
        TimeUnit.NANOSECONDS,
        new LinkedBlockingQueue<>(settings.queueCapacity()),
        settings.threads());
  }

  @Override
  public int poolSize(Executor pool) {
    return ((ThreadPoolExecutor) pool).getPoolSize();
  }

  @Override
  public int queued(Executor pool) {
    return ((ThreadPoolExecutor) pool).getQueue().size();
  }
}
