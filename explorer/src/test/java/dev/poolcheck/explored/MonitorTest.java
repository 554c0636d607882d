package dev.poolcheck.explored;

import static dev.poolcheck.explored.ExplorerTestSupport.collectOutcomes;
import static dev.poolcheck.explored.ExplorerTestSupport.getThrownName;
import static dev.poolcheck.explored.ExplorerTestSupport.runConcurrently;
import static dev.poolcheck.explored.ExplorerTestSupport.startThread;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcheck.contract.stage.Stage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

@SuppressWarnings({"WaitNotInLoop", "UnsynchronizedOverridesSynchronized"})
class MonitorTest {
  @Test
  void synchronizedMethodsExcludeEachOther() {
    assertThat(
            collectOutcomes(
                stage -> {
                  SharedState state = new SharedState();
                  runConcurrently(
                      () -> state.append("a"), () -> state.append("b"), () -> state.append("c"));
                  return state.log;
                }))
        .containsExactly("abc", "acb", "bac", "bca", "cab", "cba");
  }

  @Test
  void monitorIsReentrantAndReleasedOnException() {
    assertThat(
            collectOutcomes(
                stage -> {
                  SharedState state = new SharedState();
                  String thrown;
                  boolean held;
                  synchronized (state) {
                    thrown = getThrownName(state::failLocked);
                    held = Thread.holdsLock(state);
                  }
                  runConcurrently(() -> state.append("free"));
                  return List.of(thrown, held, Thread.holdsLock(state), state.log);
                }))
        .containsExactly("[IllegalStateException, true, false, free]");
  }

  @Test
  void oppositeLockOrdersMayDeadlock() {
    assertThat(
            collectOutcomes(
                stage -> {
                  SharedState one = new SharedState();
                  SharedState two = new SharedState();
                  runConcurrently(() -> appendUnder(one, two), () -> appendUnder(two, one));
                  return "done";
                }))
        .containsExactly("deadlock", "done");
  }

  static void appendUnder(Object outer, SharedState inner) {
    synchronized (outer) {
      inner.append("x");
    }
  }

  @Test
  void notifyBeforeWaitIsLost() {
    assertThat(
            collectOutcomes(
                stage -> {
                  Object lock = new Object();
                  runConcurrently(
                      () -> runSynchronized(lock, lock::wait),
                      () -> runSynchronized(lock, lock::notify));
                  return "woken";
                }))
        .containsExactly("deadlock", "woken");
  }

  @Test
  void notifyWakesAnyOneWaiterAndNotifyAllWakesAll() {
    assertThat(collectOutcomes(stage -> notifyTwoWaiters(stage, Object::notify)))
        .containsExactly("a", "b");
    assertThat(collectOutcomes(stage -> notifyTwoWaiters(stage, Object::notifyAll)))
        .containsExactly("ab", "ba");
  }

  private static String notifyTwoWaiters(Stage stage, Consumer<Object> signal) throws Exception {
    SharedState state = new SharedState();
    for (String name : List.of("a", "b")) {
      startThread(
          name,
          () -> {
            runSynchronized(state, state::wait);
            state.append(name);
          });
      stage.awaitQuiescence();
    }
    runSynchronized(state, () -> signal.accept(state));
    stage.awaitQuiescence();
    return state.log;
  }

  @Test
  void notifiedAndInterruptedWaiterThrowsOrKeepsInterruptStatus() {
    assertThat(
            collectOutcomes(
                stage -> {
                  SharedState state = new SharedState();
                  Thread waiter =
                      startThread(
                          "waiter",
                          () ->
                              state.append(
                                  getThrownName(() -> runSynchronized(state, state::wait))
                                      + ", flag "
                                      + Thread.interrupted()));
                  stage.awaitQuiescence();
                  waiter.interrupt();
                  runSynchronized(state, state::notify);
                  waiter.join();
                  return state.log;
                }))
        .containsExactly("InterruptedException, flag false", "nothing, flag true");
  }

  @Test
  void invalidMonitorCallsThrowJvmExceptions() {
    assertThat(
            collectOutcomes(
                1,
                stage -> {
                  Object lock = new Object();
                  return List.of(
                      getThrownName(lock::wait),
                      getThrownName(lock::notifyAll),
                      getThrownName(() -> runSynchronized(lock, () -> lock.wait(-1))),
                      getThrownName(() -> runSynchronized(null, () -> {})));
                }))
        .containsExactly(
            "[IllegalMonitorStateException, IllegalMonitorStateException,"
                + " IllegalArgumentException, NullPointerException]");
  }

  @Test
  void synchronizedListSharesMonitorWithCallers() {
    assertThat(
            collectOutcomes(
                stage -> {
                  List<Integer> list = Collections.synchronizedList(new ArrayList<>(List.of(1)));
                  SharedState state = new SharedState();
                  runConcurrently(
                      () -> list.add(2),
                      () ->
                          runSynchronized(
                              list, () -> list.forEach(item -> state.append("" + item))));
                  return state.log;
                }))
        .containsExactly("1", "12");
  }

  @Test
  void tryLockFailsOnlyWhileTheLockIsHeld() {
    assertThat(
            collectOutcomes(
                stage -> {
                  ReentrantLock lock = new ReentrantLock();
                  SharedState state = new SharedState();
                  runConcurrently(
                      () -> {
                        lock.lock();
                        try {
                          state.x = 1;
                        } finally {
                          lock.unlock();
                        }
                      },
                      () -> {
                        int before = state.x;
                        boolean got = lock.tryLock();
                        state.log = before + " " + got;
                        if (got) {
                          lock.unlock();
                        }
                      });
                  return state.log;
                }))
        .containsExactly("0 false", "0 true", "1 false", "1 true");
  }

  @Test
  void ignoredSectionCanBlockOnLockOfPreemptedThread() {
    assertThat(
            collectOutcomes(
                stage -> {
                  ThreadPoolExecutor pool = (ThreadPoolExecutor) Executors.newFixedThreadPool(1);
                  SharedState state = new SharedState();
                  runConcurrently(pool::shutdown, () -> state.log = String.format("%s", pool));
                  return state.log.contains("pool size = 0");
                }))
        .containsExactly("true");
  }

  static void runSynchronized(Object lock, ExplorerTestSupport.ThrowingRunnable action)
      throws Exception {
    synchronized (lock) {
      action.run();
    }
  }
}
