package dev.poolcheck.explored;

import static dev.poolcheck.explored.ExplorerTestSupport.EXPLORER;
import static dev.poolcheck.explored.ExplorerTestSupport.runConcurrently;
import static dev.poolcheck.explored.ExplorerTestSupport.startThread;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.poolcheck.explorer.Body;
import dev.poolcheck.explorer.Outcome;
import dev.poolcheck.explorer.Trace;
import dev.poolcheck.explorer.strategy.Decision;
import dev.poolcheck.explorer.strategy.Divergence;
import dev.poolcheck.explorer.strategy.PendingOperation;
import dev.poolcheck.explorer.strategy.ReplayStrategy;
import dev.poolcheck.explorer.strategy.Schedule;
import dev.poolcheck.explorer.strategy.SchedulingPoint;
import dev.poolcheck.explorer.strategy.SchedulingStrategy;
import dev.poolcheck.explorer.strategy.ThreadView;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

@SuppressWarnings({"WaitNotInLoop", "NonAtomicVolatileUpdate"})
class StrategyTest {
  /** Uses monitors, timers and a spin, but no JDK code whose steps differ between versions. */
  private static final Body MIXED_PROGRAM =
      stage -> {
        SharedState state = new SharedState();
        for (String name : new String[] {"a", "b", "c"}) {
          startThread(
              name,
              () -> {
                synchronized (state) {
                  state.wait();
                  state.plain++;
                  state.notify();
                }
                Thread.sleep(10);
                state.x++;
              });
        }
        stage.awaitQuiescence();
        startThread(
            "spinner",
            () -> {
              while (state.x == 0) {
                Thread.onSpinWait();
              }
            });
        startThread(
            "timer",
            () -> {
              while (state.x == 0) {
                LockSupport.parkNanos(4_000_000);
              }
            });
        MonitorTest.runSynchronized(state, state::notify);
        stage.letTimePass(() -> 0);
      };

  private record SelectorStrategy(Function<List<ThreadView>, ThreadView> selector)
      implements SchedulingStrategy {
    @Override
    public boolean selectFineGrained() {
      return false;
    }

    @Override
    public ThreadView selectThread(SchedulingPoint point) {
      return selector.apply(point.getEnabledThreads());
    }

    @Override
    public ThreadView selectWaiter(List<ThreadView> waiters) {
      return selector.apply(waiters);
    }
  }

  private static Divergence replayToDivergence(Schedule schedule, Body body) {
    var replay = new ReplayStrategy(schedule);
    assertThat(EXPLORER.withStrategy(replay).run(1, body).status())
        .isEqualTo(Outcome.Status.COMPLETED);
    return replay.getDivergence().orElseThrow();
  }

  /** A change of these values changes what every saved seed means. */
  @Test
  void defaultStrategyReproducesSavedFingerprints() {
    List<Long> fingerprints = new ArrayList<>();
    for (long seed = 0; seed < 8; seed++) {
      fingerprints.add(EXPLORER.run(seed, MIXED_PROGRAM).fingerprint());
    }
    assertThat(fingerprints)
        .containsExactly(
            -1078570885985024125L,
            9040107672026889511L,
            -3667271149503435221L,
            -5820417839178006833L,
            3966107594019876599L,
            -4174925319745334747L,
            -1109617709784306639L,
            -5085228633812015003L);
  }

  @Test
  void customStrategySelectsThreadsAndWaiters() {
    assertThat(getWakeOrder(threads -> threads.get(0))).isEqualTo("ab,a");
    assertThat(getWakeOrder(threads -> threads.get(threads.size() - 1))).isEqualTo("ab,b");
  }

  /** Returns the order in which two threads waited, and the one that {@code notify} woke. */
  private static String getWakeOrder(Function<List<ThreadView>, ThreadView> selector) {
    SharedState state = new SharedState();
    EXPLORER
        .withStrategy(new SelectorStrategy(selector))
        .run(
            1,
            stage -> {
              for (String name : List.of("a", "b")) {
                startThread(
                    name,
                    () -> {
                      state.append(name);
                      MonitorTest.runSynchronized(state, state::wait);
                      state.append("," + name);
                    });
                stage.awaitQuiescence();
              }
              MonitorTest.runSynchronized(state, state::notify);
              stage.awaitQuiescence();
            });
    return state.log;
  }

  @Test
  void replayUnderAnotherSeedRepeatsRecordedExecution() {
    List<Schedule> schedules = new ArrayList<>();
    for (long seed = 0; seed < 8; seed++) {
      Trace recorded = EXPLORER.trace(seed, MIXED_PROGRAM);
      var replay = new ReplayStrategy(Schedule.parse(recorded.schedule().toText()));
      assertThat(EXPLORER.withStrategy(replay).trace(seed + 100, MIXED_PROGRAM))
          .isEqualTo(recorded);
      assertThat(replay.getDivergence()).isEmpty();
      schedules.add(recorded.schedule());
    }
    assertThat(schedules).extracting(Schedule::isFineGrained).contains(true, false);
    assertThat(schedules.get(0).decisions())
        .extracting(Decision::kind)
        .contains(Decision.Kind.NOTIFY);
  }

  @Test
  void replayOfChangedProgramNamesFirstDivergence() {
    SharedState state = new SharedState();
    Schedule schedule =
        EXPLORER
            .trace(
                1,
                stage -> {
                  state.x = 1;
                  state.y = 1;
                })
            .schedule();

    assertThat(
            replayToDivergence(
                    schedule,
                    stage -> {
                      state.x = 1;
                      state.log = "";
                    })
                .toText())
        .matches(
            "decision 1: expected run thread 0 \\(y at StrategyTest.java:\\d+\\); enabled: run thread 0 \\(log at StrategyTest.java:\\d+\\)");
    assertThat(replayToDivergence(schedule, stage -> state.x = 1))
        .isEqualTo(new Divergence(1, schedule.decisions().get(1), List.of()));
    assertThat(
            replayToDivergence(
                    schedule,
                    stage -> {
                      state.x = 1;
                      state.y = 1;
                      state.x = 2;
                    })
                .toText())
        .startsWith("decision 2: expected the end of the execution");
  }

  @Test
  void replayDivergesIfRecordedThreadIsNotEnabled() {
    var decision = new Decision(Decision.Kind.RUN, 3, new PendingOperation("run", "", 0));
    Divergence divergence =
        replayToDivergence(
            new Schedule(false, List.of(decision)), stage -> runConcurrently(() -> {}));
    assertThat(divergence.expected()).isEqualTo(decision);
    assertThat(divergence.enabled()).extracting(Decision::threadIndex).containsExactly(0);
  }

  @Test
  void failingStrategyThrowsFromRunAndLeavesJvmUsable() {
    var throwing = new SelectorStrategy(threads -> threads.get(99));
    assertThatThrownBy(() -> EXPLORER.withStrategy(throwing).run(1, MIXED_PROGRAM))
        .isInstanceOf(IllegalStateException.class)
        .hasCauseInstanceOf(IndexOutOfBoundsException.class);

    List<ThreadView> offered = new ArrayList<>();
    var alwaysMain =
        new SelectorStrategy(
            threads -> {
              offered.addAll(threads);
              return offered.get(0);
            });
    assertThatThrownBy(() -> EXPLORER.withStrategy(alwaysMain).run(1, MIXED_PROGRAM))
        .hasMessageContaining("not a candidate: threadIndex=0, candidateIndexes=[1, 2, 3]");

    assertThat(EXPLORER.run(1, MIXED_PROGRAM).status()).isEqualTo(Outcome.Status.COMPLETED);
  }
}
