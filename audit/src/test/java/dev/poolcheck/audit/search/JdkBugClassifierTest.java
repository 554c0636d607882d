package dev.poolcheck.audit.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcheck.audit.jdk.JdkBug;
import dev.poolcheck.contract.scenario.Scenario;
import dev.poolcheck.contract.search.BugSignature;
import dev.poolcheck.explorer.Body;
import dev.poolcheck.explorer.Explorer;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadPoolExecutor;
import org.junit.jupiter.api.Test;

class JdkBugClassifierTest {
  private static List<JdkBug> findCandidates(Body body) {
    return JdkBugClassifier.findCandidates(
        BugSignature.of("accepted-task-runs", "never-ran", Scenario.parse("A: execute, shutdown")),
        Explorer.attach().trace(1, body).subjectMethods());
  }

  private static void executeAndShutDown(ExecutorService pool) {
    pool.execute(() -> {});
    pool.shutdown();
  }

  @Test
  void gettersOfJdkPoolGiveNoCandidate() {
    assertThat(
            findCandidates(
                stage -> ((ThreadPoolExecutor) Executors.newFixedThreadPool(1)).getCorePoolSize()))
        .isEmpty();
  }

  @Test
  void submissionThroughAddWorkerGivesStrandedQueueOnly() {
    assertThat(findCandidates(stage -> executeAndShutDown(Executors.newFixedThreadPool(1))))
        .containsExactly(JdkBug.STRANDED_QUEUE);
  }

  @Test
  void submissionThroughDelayedExecuteGivesScheduleRace() {
    assertThat(findCandidates(stage -> executeAndShutDown(Executors.newScheduledThreadPool(1))))
        .contains(JdkBug.SCHEDULE_RACES_SHUTDOWN);
  }
}
