package dev.poolcheck.stress.environment;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.poolcheck.contract.stage.Stage;
import dev.poolcheck.contract.stage.ThreadState;
import dev.poolcheck.contract.stage.ThreadState.Status;
import dev.poolcheck.stress.environment.StressTrialRunner.StressTrialResult;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class StressTrialRunnerTest {
  private final StressTrialRunner trialRunner = new StressTrialRunner();
  private final CountDownLatch testFinished = new CountDownLatch(1);

  private interface InterruptibleTask {
    void run() throws InterruptedException;
  }

  @AfterEach
  void releaseThreads() {
    testFinished.countDown();
  }

  @Test
  void threadsIncludesNestedThreadsOfDefaultFactory() {
    StressTrialResult<List<ThreadState>> trial =
        runAndConfirmQuiescence(
            () -> {
              startThread(testFinished::await);
              testFinished.await();
            });

    assertThat(getStatuses(trial)).containsExactly(Status.BLOCKED, Status.BLOCKED);
    assertThat(trial.inconclusiveReason()).isNull();
  }

  @Test
  void uncaughtExceptionIsRecordedForTerminatedThread() {
    Error crash = new Error("crash");

    List<ThreadState> threads =
        runAndConfirmQuiescence(
                () -> {
                  throw crash;
                })
            .result();

    assertThat(threads).extracting(ThreadState::crash).containsExactly(crash);
    assertThat(threads).noneMatch(ThreadState::isAlive);
  }

  @Test
  void busyWaitingThreadIsReportedAsSpinning() {
    StressTrialResult<List<ThreadState>> trial =
        runAndConfirmQuiescence(
            () -> {
              while (testFinished.getCount() > 0) {
                Thread.onSpinWait();
              }
            });

    assertThat(getStatuses(trial)).containsExactly(Status.SPINNING);
  }

  @Test
  void confirmQuiescenceWaitsForShortTimeout() {
    StressTrialResult<List<ThreadState>> trial =
        runAndConfirmQuiescence(() -> testFinished.await(600, MILLISECONDS));

    assertThat(trial.result()).noneMatch(ThreadState::isAlive);
    assertThat(trial.inconclusiveReason()).isNull();
  }

  @Test
  void unexpiredTimeoutMakesTrialInconclusive() {
    assertThat(runAndConfirmQuiescence(() -> testFinished.await(1, MINUTES)).inconclusiveReason())
        .contains("timeout");
  }

  @Test
  void confirmQuiescenceWaitsForBoundedPollingOnly() {
    StressTrialResult<List<ThreadState>> trial =
        runAndConfirmQuiescence(
            () -> {
              startThread(() -> sleepRepeatedly(Long.MAX_VALUE));
              sleepRepeatedly(100);
            });

    assertThat(getStatuses(trial)).containsExactly(Status.ENDED, Status.BLOCKED);
    assertThat(trial.inconclusiveReason()).isNull();
  }

  @Test
  void leakedThreadIsReportedAndExcludedFromNextTrial() {
    Thread leakedThread =
        trialRunner.runTrial(environment -> startThread(testFinished::await)).result();

    assertThat(trialRunner.runTrial(Stage::threads).result()).isEmpty();
    assertThat(trialRunner.getLeakedThreads()).contains(leakedThread);
  }

  @Test
  void runTrialRethrowsRuntimeException() {
    assertThatThrownBy(() -> trialRunner.runTrial(environment -> Integer.valueOf("x")))
        .isInstanceOf(NumberFormatException.class);
  }

  private void sleepRepeatedly(long sleepCount) throws InterruptedException {
    for (long i = 0; i < sleepCount && testFinished.getCount() > 0; i++) {
      Thread.sleep(StressTrialRunner.KEEP_ALIVE.toMillis());
    }
  }

  private StressTrialResult<List<ThreadState>> runAndConfirmQuiescence(InterruptibleTask task) {
    return trialRunner.runTrial(
        environment -> {
          startThread(task);
          environment.letTimePass(() -> 0);
          environment.recordSuspectedViolation(true);
          environment.confirmQuiescence(() -> 0);
          return environment.threads();
        });
  }

  private static List<Status> getStatuses(StressTrialResult<List<ThreadState>> trial) {
    return trial.result().stream().map(ThreadState::status).toList();
  }

  private static Thread startThread(InterruptibleTask task) {
    Thread thread =
        Executors.defaultThreadFactory()
            .newThread(
                () -> {
                  try {
                    task.run();
                  } catch (InterruptedException e) {
                    throw new AssertionError(e);
                  }
                });
    thread.start();
    return thread;
  }
}
