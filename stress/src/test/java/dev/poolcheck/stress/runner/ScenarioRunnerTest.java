package dev.poolcheck.stress.runner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcheck.contract.load.SubjectSpec;
import dev.poolcheck.stress.Launch;
import dev.poolcheck.stress.runner.JobResult.Failed;
import dev.poolcheck.stress.runner.JobResult.RuleCount;
import dev.poolcheck.stress.runner.JobResult.Sampled;
import dev.poolcheck.stress.runner.JobResult.Undecided;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every job ends by a count, so that no result depends on the machine's speed. */
class ScenarioRunnerTest {
  private static final Duration AMPLE_BUDGET = Duration.ofMinutes(5);
  private static final String TASK_RUNS_RULE = "accepted-task-runs";

  private static final Job CORRECT_JOB = createJob(StressTestSubjects.ThreadPerTask.class, 25);
  private static final Job TASK_LOSING_JOB =
      createJob(StressTestSubjects.LosesTasks.class, 25).stoppingAfter(2, TASK_RUNS_RULE);
  private static final Job DELAYED_TASK_JOB =
      createJob(StressTestSubjects.RunsTasksAMinuteLater.class, 1);
  private static final Job THREAD_LEAKING_JOB =
      createJob(StressTestSubjects.LeaksThreads.class, 25);
  private static final Job CREATE_FAILURE_JOB =
      createJob(StressTestSubjects.ThrowsOnCreate.class, 1);
  private static final Job SEARCH_JOB =
      Job.ofSearch(createSpec(StressTestSubjects.ThreadPerTask.class), 1)
          .withMinSampleCount(12)
          .withShare(0);
  private static final List<Job> JOBS =
      List.of(
          CORRECT_JOB,
          TASK_LOSING_JOB,
          DELAYED_TASK_JOB,
          THREAD_LEAKING_JOB,
          CREATE_FAILURE_JOB,
          SEARCH_JOB);

  @TempDir static Path tempDirectory;
  private static List<JobResult> results;

  @BeforeAll
  static void runJobsInOneLaunch() throws InterruptedException {
    results =
        ScenarioRunner.run(JOBS, Launch.of(tempDirectory.resolve("with space"), AMPLE_BUDGET));
  }

  @Test
  void jcstressCountsEverySampleOnce() {
    Sampled result = getResult(CORRECT_JOB, Sampled.class);

    assertThat(result.sampleCount()).isEqualTo(25);
    assertThat(result.getRuleCount(TASK_RUNS_RULE)).isEqualTo(new RuleCount(25, 0, List.of()));
    assertThat(result.rules()).doesNotContainKey("shutdown-terminates");
  }

  @Test
  void jobStopsAtMaxViolationCountWithCounterexample() {
    RuleCount count = getResult(TASK_LOSING_JOB, Sampled.class).getRuleCount(TASK_RUNS_RULE);

    assertThat(count.violationCount()).isEqualTo(2);
    assertThat(count.reachedCount()).isEqualTo(2);
    assertThat(count.symptoms())
        .singleElement()
        .satisfies(
            counterexample -> {
              assertThat(counterexample.sampleCount()).isEqualTo(2);
              assertThat(counterexample.scenario()).contains("A: execute").doesNotContain("5ms");
              assertThat(counterexample.message()).isNotBlank();
            });
  }

  @Test
  void taskBehindPendingTimeoutIsUndecided() {
    JobResult.InconclusiveSamples inconclusiveSamples =
        getResult(DELAYED_TASK_JOB, Undecided.class).inconclusiveSamples();

    assertThat(inconclusiveSamples.sampleCount()).isEqualTo(1);
    assertThat(inconclusiveSamples.rules()).contains(TASK_RUNS_RULE);
  }

  @Test
  void leakedThreadsAbortJob() {
    Sampled result = getResult(THREAD_LEAKING_JOB, Sampled.class);

    assertThat(result.sampleCount()).isEqualTo(2);
    assertThat(result.abortReason())
        .contains("too many threads are alive", "maxLeakedThreadCount=200");
  }

  @Test
  void poolCreationFailureFailsOnlyItsJob() {
    assertThat(getResult(CREATE_FAILURE_JOB, Failed.class).reason()).contains("create failed");
  }

  @Test
  void searchReportsSkippedRules() {
    Sampled result = getResult(SEARCH_JOB, Sampled.class);

    assertThat(result.sampleCount()).isEqualTo(12);
    assertThat(result.skipReasons()).containsKey("never-above-max");
    assertThat(result.rules().values()).isNotEmpty().allMatch(count -> count.violationCount() == 0);
  }

  @Test
  void systemExitWithCodeZeroFailsJob() throws InterruptedException {
    List<JobResult> exitResults =
        ScenarioRunner.run(
            List.of(createJob(StressTestSubjects.ExitsOnCreate.class, 1)),
            Launch.of(tempDirectory, AMPLE_BUDGET));

    assertThat(exitResults)
        .singleElement()
        .isInstanceOf(Failed.class)
        .asString()
        .contains("VM_ERROR");
  }

  @Test
  void watcherReceivesViolationsRecordedBeforeJvmExit() throws Exception {
    List<ViolationSample> violations = new ArrayList<>();
    Job exitingJob = createJob(StressTestSubjects.LosesATaskThenExits.class, 2);

    assertThat(
            ScenarioRunner.run(
                List.of(exitingJob), Launch.of(tempDirectory, AMPLE_BUDGET), violations::add))
        .singleElement()
        .isInstanceOf(Failed.class);
    assertThat(violations).extracting(ViolationSample::rule).contains(TASK_RUNS_RULE);
  }

  @Test
  void deepLaunchSamplesJobUnderSeveralJvmVariants() throws InterruptedException {
    Launch deepLaunch = new Launch(tempDirectory, AMPLE_BUDGET, List.of(), true);

    JobResult result =
        ScenarioRunner.run(
                List.of(createJob(StressTestSubjects.ThreadPerTask.class, 1)), deepLaunch)
            .get(0);

    assertThat(((Sampled) result).sampleCount())
        .as("one sample per fork")
        .isGreaterThanOrEqualTo(3);
  }

  @Test
  void failureReasonNamesInvalidJvmArgument() throws InterruptedException {
    Launch launch = new Launch(tempDirectory, AMPLE_BUDGET, List.of("-XX:+NoSuchFlag"), false);

    assertThat(ScenarioRunner.run(List.of(CORRECT_JOB), launch))
        .singleElement()
        .isInstanceOf(Failed.class)
        .asString()
        .contains("NoSuchFlag");
  }

  private static <T extends JobResult> T getResult(Job job, Class<T> resultType) {
    JobResult result = results.get(JOBS.indexOf(job));
    assertThat(result).isInstanceOf(resultType);
    return resultType.cast(result);
  }

  private static Job createJob(Class<?> subject, int sampleCount) {
    return Job.of(createSpec(subject), "A: execute").withMinSampleCount(sampleCount).withShare(0);
  }

  private static SubjectSpec createSpec(Class<?> subject) {
    return SubjectSpec.builtIn(subject.getName());
  }
}
