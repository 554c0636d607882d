package dev.poolcheck.specimens;

import dev.poolcheck.Settings;
import dev.poolcheck.Subject;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * A JDK pool whose workers poll the queue and count their polls to measure the keep-alive.
 *
 * @param pollsPerKeepAlive the keep-alive divided by the polling interval
 * @param pollsBeforeRetiring correct if equal to {@code pollsPerKeepAlive}
 * @param strandsTasks whether the workers never see a queued task
 */
record PollingSubject(int pollsPerKeepAlive, int pollsBeforeRetiring, boolean strandsTasks)
    implements Subject {
  @Override
  public Executor create(Settings settings) {
    long keepAliveNanos = settings.keepAlive().toNanos();
    BlockingQueue<Runnable> queue =
        new ArrayBlockingQueue<>(settings.queueCapacity()) {
          @Override
          public Runnable take() throws InterruptedException {
            return pollRepeatedly(Integer.MAX_VALUE);
          }

          @Override
          public Runnable poll(long timeout, TimeUnit unit) throws InterruptedException {
            return pollRepeatedly(pollsBeforeRetiring);
          }

          private Runnable pollRepeatedly(int maxPollCount) throws InterruptedException {
            Runnable task = null;
            for (int count = 0; task == null && count < maxPollCount; count++) {
              LockSupport.parkNanos(keepAliveNanos / pollsPerKeepAlive);
              if (Thread.interrupted()) {
                throw new InterruptedException();
              }
              task = strandsTasks ? null : poll();
            }
            return task;
          }
        };
    return new ThreadPoolExecutor(
        settings.core(),
        settings.max(),
        keepAliveNanos,
        TimeUnit.NANOSECONDS,
        queue,
        settings.threads());
  }
}
