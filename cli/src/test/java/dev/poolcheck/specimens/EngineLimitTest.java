package dev.poolcheck.specimens;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcheck.Subject;
import dev.poolcheck.contract.history.ThreadSnapshot;
import dev.poolcheck.contract.rules.HistoryVerifier;
import dev.poolcheck.contract.scenario.Scenario;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

/** The explorer's limits on timeouts and threads neither cause a violation nor hide one. */
class EngineLimitTest {
  private static final int SEED_COUNT = 4;
  private static final String GROWTH_SCENARIO =
      "pool core=1 max=2 queue=1\nA: execute block, execute, execute";

  @Test
  void workerThatCountsTimeoutsIsNotReported() {
    assertThat(findSymptoms(new PollingSubject(50, 50, false), GROWTH_SCENARIO)).isEmpty();
  }

  @Test
  void idleSnapshotAfterSkippedTimeoutsIsTruncatedAndNotReported() {
    Subject subject = new PollingSubject(1_500, 1_500, false);
    String scenario = "pool core=0 max=1 queue=1 keep-alive=3000ms\nA: execute";
    assertThat(
            ExplorerTrials.runTrial(subject, Scenario.parse(scenario), 1)
                .findSnapshot(ThreadSnapshot.Phase.AFTER_KEEP_ALIVE))
        .hasValueSatisfying(idle -> assertThat(idle.truncated()).isTrue());
    assertThat(findSymptoms(subject, scenario)).isEmpty();
  }

  @Test
  void pollingWorkerThatRetiresLateIsReported() {
    assertThat(findSymptoms(new PollingSubject(50, 150, false), GROWTH_SCENARIO))
        .containsExactly("surplus-stays");
  }

  @Test
  void taskStrandedInPollingPoolIsReported() {
    assertThat(
            findSymptoms(
                new PollingSubject(1_000, 1_000, true),
                "pool core=1 max=1 queue=1\nA: execute, execute"))
        .containsExactly("task-stranded");
  }

  @Test
  void recoverySubmissionsWaitForPollingWorkers() {
    String scenario = "pool core=3 max=3 queue=1\nA: factory-null, execute, execute, execute";
    assertThat(findSymptoms(new PollingSubject(10, 10, false), scenario)).isEmpty();
  }

  @Test
  void workersThatCrashIndefinitelyAreReported() {
    Subject subject =
        settings ->
            new ThreadPoolExecutor(
                1,
                1,
                0,
                TimeUnit.SECONDS,
                new LinkedBlockingQueue<>() {
                  @Override
                  public Runnable take() {
                    throw new IllegalMonitorStateException();
                  }
                });
    assertThat(findSymptoms(subject, "pool core=1 max=1 queue=1\nA: execute"))
        .containsExactly("thread-threw-IllegalMonitorStateException");
  }

  @Test
  void workersThatAreReplacedIndefinitelyAreReported() {
    Executor pool = task -> startWorker(task);
    assertThat(findSymptoms(settings -> pool, "pool core=1 max=1 queue=1\nA: execute"))
        .containsExactly("endless-thread-replacement");
  }

  private static void startWorker(Runnable task) {
    new Thread(
            () -> {
              task.run();
              startWorker(() -> {});
            })
        .start();
  }

  private static Set<String> findSymptoms(Subject subject, String scenario) {
    Set<String> symptoms = new TreeSet<>();
    for (int seed = 0; seed < SEED_COUNT; seed++) {
      HistoryVerifier.verifyHistory(
              ExplorerTrials.runTrial(subject, Scenario.parse(scenario), seed))
          .violations()
          .forEach(violation -> symptoms.add(violation.symptom()));
    }
    return symptoms;
  }
}
