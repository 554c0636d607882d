package dev.poolcheck.explored;

import static dev.poolcheck.explored.ExplorerTestSupport.collectOutcomes;
import static dev.poolcheck.explored.ExplorerTestSupport.getThrownName;
import static dev.poolcheck.explored.ExplorerTestSupport.runConcurrently;
import static dev.poolcheck.explored.ExplorerTestSupport.startThread;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;

class ThreadTest {
  @Test
  void parkPermitsDoNotAccumulate() {
    assertThat(
            collectOutcomes(
                stage -> {
                  SharedState state = new SharedState();
                  Thread parker =
                      startThread(
                          "parker",
                          () -> {
                            for (int parks = 1; parks <= 3; parks++) {
                              LockSupport.park();
                              state.x = parks;
                            }
                          });
                  LockSupport.unpark(parker);
                  LockSupport.unpark(parker);
                  stage.awaitQuiescence();
                  return state.x;
                }))
        .containsExactly("1", "2");
  }

  @Test
  void interruptStatusSurvivesParkAndIsClearedBySleep() {
    assertThat(
            collectOutcomes(
                stage -> {
                  SharedState state = new SharedState();
                  Thread sleeper =
                      startThread(
                          "sleeper",
                          () -> {
                            LockSupport.park();
                            state.append(Thread.currentThread().isInterrupted() + " ");
                            state.append(getThrownName(() -> Thread.sleep(1_000)));
                            state.append(" " + Thread.interrupted());
                          });
                  List.of(sleeper).forEach(Thread::interrupt);
                  sleeper.join();
                  return state.log;
                }))
        .containsExactly("true InterruptedException false");
  }

  private static final class LoadedLate {}

  @Test
  void classLoadingPreservesInterruptStatus() {
    assertThat(
            collectOutcomes(
                1,
                stage -> {
                  Thread.currentThread().interrupt();
                  return new LoadedLate().getClass().getSimpleName() + " " + Thread.interrupted();
                }))
        .containsExactly("LoadedLate true");
  }

  @Test
  void interruptRacesWithStatusCheck() {
    assertThat(
            collectOutcomes(
                stage -> {
                  SharedState state = new SharedState();
                  Thread checker =
                      startThread("checker", () -> state.log = "" + Thread.interrupted());
                  checker.interrupt();
                  checker.join();
                  return state.log;
                }))
        .containsExactly("false", "true");
  }

  @Test
  void isAliveIsTrueBetweenStartAndTermination() {
    assertThat(
            collectOutcomes(
                stage -> {
                  SharedState state = new SharedState();
                  Thread thread = new Thread(() -> state.x = 1);
                  String before = thread.isAlive() + " " + thread.getState();
                  List.of(thread).forEach(Thread::start);
                  String during = state.x + " " + thread.isAlive();
                  thread.join();
                  return List.of(before, during, thread.isAlive() + " " + thread.getState());
                }))
        .containsExactly(
            "[false NEW, 0 false, false TERMINATED]",
            "[false NEW, 0 true, false TERMINATED]",
            "[false NEW, 1 false, false TERMINATED]",
            "[false NEW, 1 true, false TERMINATED]");
  }

  @Test
  void blockedThreadsReportTheirStates() {
    assertThat(
            collectOutcomes(
                stage -> {
                  SharedState state = new SharedState();
                  synchronized (state) {
                    startThread("blocked", () -> state.append(""));
                    startThread("waiting", LockSupport::park);
                    startThread("timed", () -> Thread.sleep(10));
                    stage.awaitQuiescence();
                    return stage.threads().stream().map(it -> it.thread().getState()).toList();
                  }
                }))
        .containsExactly("[BLOCKED, WAITING, TIMED_WAITING]");
  }

  @Test
  void joinOfBlockedThreadTimesOutOrIsInterrupted() {
    assertThat(
            collectOutcomes(
                stage -> {
                  Thread stuck = startThread("stuck", LockSupport::park);
                  stuck.join(50, 1);
                  Thread mainThread = Thread.currentThread();
                  startThread("interrupter", mainThread::interrupt);
                  return getThrownName(stuck::join) + " " + stuck.isAlive();
                }))
        .containsExactly("InterruptedException true");
  }

  @Test
  void threadSubclassOverridesAreCalled() {
    assertThat(
            collectOutcomes(
                stage -> {
                  SharedState state = new SharedState();
                  Thread thread =
                      new Thread() {
                        @Override
                        public synchronized void start() {
                          state.append("start ");
                          super.start();
                        }

                        @Override
                        public void interrupt() {
                          state.append("interrupt ");
                          super.interrupt();
                        }

                        @Override
                        public void run() {
                          String thrown = getThrownName(() -> sleep(1_000));
                          state.append(thrown + " " + equals(currentThread()) + " ");
                        }
                      };
                  thread.start();
                  thread.interrupt();
                  thread.join();
                  String again = getThrownName(thread::start);
                  return state.log + again;
                }))
        .containsExactly(
            "start interrupt InterruptedException true start IllegalThreadStateException");
  }

  @Test
  void threadLocalsAreNotSharedThroughCarrier() {
    ThreadLocal<String> own = ThreadLocal.withInitial(() -> "fresh");
    ThreadLocal<String> inherited = new InheritableThreadLocal<>();
    assertThat(
            collectOutcomes(
                stage -> {
                  SharedState state = new SharedState();
                  inherited.set("main");
                  ExplorerTestSupport.ThrowingRunnable action =
                      () -> {
                        state.append(own.get() + "/" + inherited.get() + " ");
                        own.set("used");
                      };
                  runConcurrently(action, action);
                  return state.log;
                }))
        .containsExactly("fresh/main fresh/main ");
  }

  @Test
  void uncaughtExceptionReachesHandlerAndThreadState() {
    assertThat(
            collectOutcomes(
                stage -> {
                  SharedState state = new SharedState();
                  Thread handled = new Thread(state::failLocked, "handled");
                  handled.setUncaughtExceptionHandler(
                      (thread, crash) -> state.append(thread.getName() + " " + thread.isAlive()));
                  handled.start();
                  new Thread(state::failLocked).start();
                  stage.awaitQuiescence();
                  return state.log
                      + stage.threads().stream().map(it -> it.status() + " " + it.crash()).toList();
                }))
        .containsExactly(
            "handled true[ENDED java.lang.IllegalStateException,"
                + " ENDED java.lang.IllegalStateException]");
  }

  @Test
  void jdkPoolsRunUnderScheduler() {
    for (Supplier<ExecutorService> factory :
        List.<Supplier<ExecutorService>>of(
            () -> Executors.newFixedThreadPool(2),
            Executors::newCachedThreadPool,
            () -> Executors.newScheduledThreadPool(2),
            () -> new ForkJoinPool(2))) {
      assertThat(collectOutcomes(stage -> runTwoTasks(factory.get()))).containsExactly("ab", "ba");
    }
  }

  @Test
  @EnabledForJreRange(minVersion = 21)
  void virtualThreadsRunUnderTheScheduler() throws Exception {
    var factory = Executors.class.getMethod("newVirtualThreadPerTaskExecutor");
    assertThat(collectOutcomes(stage -> runTwoTasks((ExecutorService) factory.invoke(null))))
        .containsExactly("ab", "ba");
  }

  private static String runTwoTasks(ExecutorService pool) throws InterruptedException {
    SharedState state = new SharedState();
    pool.execute(() -> state.append("a"));
    pool.execute(() -> state.append("b"));
    pool.shutdown();
    return pool.awaitTermination(1, TimeUnit.MINUTES) ? state.log : "not terminated";
  }
}
