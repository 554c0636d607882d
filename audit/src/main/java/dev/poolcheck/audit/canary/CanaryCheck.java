package dev.poolcheck.audit.canary;

import dev.poolcheck.audit.engines.StressResultAdapter;
import dev.poolcheck.audit.explore.ExplorationStatistics;
import dev.poolcheck.audit.explore.ExplorerClient;
import dev.poolcheck.audit.explore.SearchQuery;
import dev.poolcheck.audit.explore.TrialError;
import dev.poolcheck.audit.fork.ForkedJvmClient;
import dev.poolcheck.audit.results.Engine;
import dev.poolcheck.audit.results.RunMetadata;
import dev.poolcheck.audit.run.Deadline;
import dev.poolcheck.audit.run.ResultCollector;
import dev.poolcheck.audit.run.RuleCounts;
import dev.poolcheck.audit.subject.ResolvedSubject;
import dev.poolcheck.contract.load.SubjectSpec;
import dev.poolcheck.contract.scenario.Scenario;
import dev.poolcheck.stress.runner.Job;
import dev.poolcheck.stress.runner.JobResult;
import java.util.Optional;
import java.util.Set;

/**
 * Runs an engine on a known bug, and reports an engine failure if the bug is not detected. These
 * trials are not included in any check.
 */
public record CanaryCheck(ResultCollector resultCollector) {
  private static final int MAX_TRIAL_COUNT = 300;

  /**
   * {@code jvmClient} should be one that also runs the subject, so that the JVM flags are equal.
   */
  public void checkExplorer(ForkedJvmClient jvmClient, long seed) throws InterruptedException {
    checkExplorer(jvmClient, seed, Canary.RETIREMENT_RACE);
  }

  void checkExplorer(ForkedJvmClient jvmClient, long seed, Canary canary)
      throws InterruptedException {
    var query = SearchQuery.of(Scenario.parse(canary.scenario()), Set.of(canary.rule()));
    var subject = ResolvedSubject.ofBuiltIn(canary.id(), canary.subject().getName());
    var statistics = new ExplorationStatistics();
    new ExplorerClient(jvmClient, subject, seed, Deadline.never())
        .runMoreTrials(statistics, query, MAX_TRIAL_COUNT, 1);
    recordResult(
        Engine.EXPLORER,
        canary.id(),
        statistics.getCounts(canary.rule()),
        statistics.getError().map(TrialError::reason));
  }

  /** Returns a job to add to a launch of jcstress. It ends at its first violation. */
  public static Job createStressJob() {
    Canary canary = Canary.IGNORED_SHUTDOWN;
    return Job.of(SubjectSpec.builtIn(canary.subject().getName()), canary.scenario())
        .stoppingAfter(1, canary.rule())
        .withShare(0);
  }

  /** Checks the {@code result} of the job from {@link #createStressJob}. */
  public void checkStressResult(JobResult result) {
    Canary canary = Canary.IGNORED_SHUTDOWN;
    var samples = new StressResultAdapter(result);
    recordResult(
        Engine.JCSTRESS,
        canary.id(),
        samples.getCounts(canary.rule()),
        samples.findInconclusiveReason());
  }

  public void recordResult(
      Engine engine, String canaryId, RuleCounts counts, Optional<String> error) {
    boolean isDetected = counts.violationCount() > 0;
    resultCollector.setBound(
        "canary for " + engine, (isDetected ? "detected " : "missed ") + canaryId);
    if (!isDetected) {
      String message =
          "it missed its canary, the known bug %s, in %d trials%s"
              .formatted(
                  canaryId, counts.trialCount(), error.map(cause -> ": " + cause).orElse(""));
      resultCollector.reportFailure(new RunMetadata.EngineFailure(engine, null, message, canaryId));
    }
  }
}
