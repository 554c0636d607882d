package dev.poolcheck.explored;

import static dev.poolcheck.explored.ExplorerTestSupport.collectOutcomes;
import static dev.poolcheck.explored.ExplorerTestSupport.startThread;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;

class SkippedTimeoutTest {
  private static Thread startCounter(int timeoutCount, long timeoutNanos) {
    return startThread(
        "counter",
        () -> {
          for (int count = 0; count < timeoutCount; count++) {
            LockSupport.parkNanos(timeoutNanos);
          }
        });
  }

  @Test
  void sleepOfMainThreadDeliversRepeatedTimeoutsOnTime() {
    assertThat(
            collectOutcomes(
                3,
                stage -> {
                  startCounter(50, 2_000_000);
                  Thread.sleep(110);
                  return TimeTest.formatStatuses(stage) + stage.getSkippedTimeoutCount();
                }))
        .containsExactly("[ENDED]0");
  }

  @Test
  void cutOffWaitIsCountedAndPunctualModeCompletesIt() {
    assertThat(
            collectOutcomes(
                3,
                stage -> {
                  startCounter(3_000, 1_000_000);
                  stage.letTimePass(() -> 0);
                  String cutOff =
                      TimeTest.formatStatuses(stage) + (stage.getSkippedTimeoutCount() > 0);
                  boolean isConclusive =
                      stage.runWithPunctualTimeouts(
                          Duration.ofSeconds(5), () -> stage.letTimePass(() -> 0));
                  return cutOff + TimeTest.formatStatuses(stage) + isConclusive;
                }))
        .containsExactly("[BLOCKED]true[ENDED]true");
  }

  @Test
  void punctualModeIsInconclusiveOnlyIfBudgetEndsBeforeMinimumDuration() {
    assertThat(
            collectOutcomes(
                1,
                stage -> {
                  startCounter(Integer.MAX_VALUE, 1_000);
                  Runnable wait = () -> stage.letTimePass(() -> 0);
                  return List.of(
                      stage.runWithPunctualTimeouts(Duration.ofMillis(200), wait),
                      stage.runWithPunctualTimeouts(Duration.ofMinutes(1), wait));
                }))
        .containsExactly("[true, false]");
  }

  @Test
  void joinOfCountingThreadIsNoDeadlockButJoinOfEndlessPollerIs() {
    assertThat(
            collectOutcomes(
                2,
                stage -> {
                  startCounter(500, 10_000_000).join();
                  startCounter(500, 10_000_000).join();
                  return "joined";
                }))
        .containsExactly("joined");
    assertThat(
            collectOutcomes(
                2,
                stage -> {
                  startCounter(Integer.MAX_VALUE, 10_000_000).join();
                  return "joined";
                }))
        .containsExactly("deadlock");
  }
}
