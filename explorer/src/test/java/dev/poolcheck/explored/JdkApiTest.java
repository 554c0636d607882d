package dev.poolcheck.explored;

import static dev.poolcheck.explored.ExplorerTestSupport.EXPLORER;
import static dev.poolcheck.explored.ExplorerTestSupport.collectOutcomes;
import static dev.poolcheck.explored.ExplorerTestSupport.startThread;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcheck.explorer.Outcome;
import dev.poolcheck.explorer.Outcome.Status;
import java.io.Serializable;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.management.ManagementFactory;
import java.time.Clock;
import java.time.Instant;
import java.time.InstantSource;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Calendar;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.LongSupplier;
import org.junit.jupiter.api.Test;

/** The JDK's less direct ways to read the clock and to reach threads. */
class JdkApiTest {
  private static final class Handles {
    static final MethodHandle NANO_TIME = findNanoTime();

    private static MethodHandle findNanoTime() {
      try {
        return MethodHandles.lookup()
            .findStatic(System.class, "nanoTime", MethodType.methodType(long.class));
      } catch (ReflectiveOperationException e) {
        throw new LinkageError("System.nanoTime", e);
      }
    }

    static long readMillis() {
      try {
        return (long) NANO_TIME.invokeExact() / 1_000_000;
      } catch (Throwable e) {
        throw new IllegalStateException(e);
      }
    }
  }

  @Test
  @SuppressWarnings("JavaUtilDate")
  void everyClockAdvancesWithVirtualTime() {
    List<Callable<Long>> clocks =
        List.of(
            Clock.systemUTC()::millis,
            InstantSource.system()::millis,
            () -> Clock.tickMillis(ZoneOffset.UTC).instant().toEpochMilli(),
            () -> Instant.now().toEpochMilli(),
            () -> LocalDateTime.now(ZoneOffset.UTC).toInstant(ZoneOffset.UTC).toEpochMilli(),
            () -> ZonedDateTime.now(ZoneOffset.UTC).toInstant().toEpochMilli(),
            () -> new Date().getTime(),
            () -> Calendar.getInstance().getTimeInMillis(),
            () -> new GregorianCalendar().getTimeInMillis(),
            () -> ManagementFactory.getRuntimeMXBean().getUptime(),
            () -> (Long) System.class.getMethod("currentTimeMillis").invoke(null),
            Handles::readMillis);
    for (int index = 0; index < clocks.size(); index++) {
      Callable<Long> clock = clocks.get(index);
      assertThat(
              collectOutcomes(
                  2,
                  stage -> {
                    long startMillis = clock.call();
                    Thread.sleep(60_000);
                    return clock.call() - startMillis;
                  }))
          .as("clock %d", index)
          .containsExactly("60000");
    }
  }

  @Test
  void instantOutsideExecutionIsRealTime() {
    EXPLORER.run(1, stage -> TimeUnit.HOURS.sleep(5));
    long beforeMillis = System.currentTimeMillis();
    assertThat(Instant.now().toEpochMilli()).isBetween(beforeMillis, System.currentTimeMillis());
  }

  @Test
  @SuppressWarnings("JavaUtilDate")
  void absoluteAndReflectiveWaitsUseVirtualTime() {
    Object monitor = new Object();
    for (ExplorerTestSupport.ThrowingRunnable wait :
        List.<ExplorerTestSupport.ThrowingRunnable>of(
            () -> Thread.class.getMethod("sleep", long.class).invoke(null, 60_000L),
            () ->
                MonitorTest.runSynchronized(
                    monitor,
                    () -> Object.class.getMethod("wait", long.class).invoke(monitor, 60_000L)),
            () -> {
              ReentrantLock lock = new ReentrantLock();
              var condition = lock.newCondition();
              Date deadline = new Date(new Date().getTime() + 60_000);
              lock.lock();
              try {
                while (condition.awaitUntil(deadline)) {}
              } finally {
                lock.unlock();
              }
            },
            () -> {
              CountDownLatch fired = new CountDownLatch(1);
              new Timer()
                  .schedule(
                      new TimerTask() {
                        @Override
                        public void run() {
                          fired.countDown();
                        }
                      },
                      new Date(new Date().getTime() + 60_000));
              fired.await();
            })) {
      assertThat(
              collectOutcomes(
                  3,
                  stage -> {
                    long startNanos = System.nanoTime();
                    wait.run();
                    return TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - startNanos);
                  }))
          .containsExactly("60");
    }
  }

  @Test
  void threadGroupCountsEnumeratesAndInterruptsManagedThreads() {
    assertThat(
            collectOutcomes(
                20,
                stage -> {
                  ThreadGroup parent = new ThreadGroup("parent");
                  new Thread(parent, LockSupport::park, "outer").start();
                  new Thread(new ThreadGroup(parent, "child"), LockSupport::park, "inner").start();
                  startThread("other", LockSupport::park);
                  stage.awaitQuiescence();
                  Thread[] threads = new Thread[4];
                  List<Integer> counts =
                      List.of(
                          parent.activeCount(),
                          parent.enumerate(threads, false),
                          parent.enumerate(threads),
                          Thread.activeCount(),
                          Thread.enumerate(new Thread[3]));
                  parent.interrupt();
                  stage.awaitQuiescence();
                  return counts
                      + threads[1].getName()
                      + TimeTest.formatStatuses(stage)
                      + parent.activeCount();
                }))
        .containsExactly("[2, 1, 2, 4, 3]inner[ENDED, ENDED, BLOCKED]0");
  }

  @Test
  void stackTracesShowManagedThreadsWithoutSchedulerFrames() {
    assertThat(
            collectOutcomes(
                5,
                stage -> {
                  Thread parked = startThread("parked", LockSupport::park);
                  stage.awaitQuiescence();
                  return List.of(
                      Thread.getAllStackTraces().keySet().stream().map(Thread::getName).toList(),
                      parked.getStackTrace()[0].getMethodName(),
                      Thread.currentThread().getStackTrace()[1].getFileName());
                }))
        .containsExactly("[[main, parked], park, JdkApiTest.java]");
  }

  @Test
  void unmodelledCallsGiveEscaped() {
    Outcome counted =
        EXPLORER.run(1, stage -> ManagementFactory.getThreadMXBean().getThreadCount());
    assertThat(counted.status()).isEqualTo(Status.ESCAPED);
    assertThat(counted.reason()).contains("getThreadCount");
    assertThat(
            collectOutcomes(
                1, stage -> ((LongSupplier & Serializable) System::nanoTime).getAsLong()))
        .containsExactly(
            "ESCAPED: A serializable method reference to nanoTime bypasses the scheduler");
  }
}
