package dev.poolcheck.audit.search;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.poolcheck.audit.canary.CanaryCheck;
import dev.poolcheck.audit.dedup.BugKey;
import dev.poolcheck.audit.explore.ExplorationStatistics;
import dev.poolcheck.audit.explore.ExplorerClient;
import dev.poolcheck.audit.explore.SearchQuery;
import dev.poolcheck.audit.explore.Symptom;
import dev.poolcheck.audit.fork.ForkedJvmClient;
import dev.poolcheck.audit.fork.ForkedJvmPool;
import dev.poolcheck.audit.results.CheckResult;
import dev.poolcheck.audit.results.Engine;
import dev.poolcheck.audit.results.Finding;
import dev.poolcheck.audit.results.RunMetadata;
import dev.poolcheck.audit.run.Deadline;
import dev.poolcheck.audit.run.RunOptions;
import dev.poolcheck.audit.search.FailingScenario.Source;
import dev.poolcheck.audit.search.ShrinkQueue.Priority;
import dev.poolcheck.contract.history.SubjectCapabilities;
import dev.poolcheck.contract.scenario.Scenario;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/**
 * The explorer's part of an audit, in three steps that each use every forked JVM:
 *
 * <ol>
 *   <li>The required suite, with no shrinking. Each new violation is saved unshrunk.
 *   <li>The search, which alternates with shrinking until its part of the budget is spent.
 *   <li>The shrinking that is left. It has a short overtime in a run that has failed anyway, and
 *       until the hard limit in a run whose findings may all be waived.
 * </ol>
 */
final class ExplorerPhase {
  /** How many executions get to reproduce a violation that only jcstress has seen. */
  private static final int REPRODUCTION_TRIAL_COUNT = 2000;

  private final AuditContext context;
  private final SubjectCapabilities capabilities;
  private final FindingStore findings;
  private final TrialErrorCollector errors;
  private final ShrinkQueue shrinkQueue;
  private final FailureAnalyzer analyzer;
  private final AtomicLong batchCount = new AtomicLong();

  @GuardedBy("this")
  private final ExplorationStatistics total = new ExplorationStatistics();

  /** For each violated rule, the primary violation of the first execution that violated it. */
  @GuardedBy("this")
  private final Map<String, BugKey> primaryViolationByRule = new HashMap<>();

  ExplorerPhase(
      AuditContext context,
      SubjectCapabilities capabilities,
      FindingStore findings,
      TrialErrorCollector errors) {
    this.context = context;
    this.capabilities = capabilities;
    this.findings = findings;
    this.errors = errors;
    shrinkQueue = new ShrinkQueue(findings);
    analyzer = new FailureAnalyzer(context, findings, errors);
  }

  PhaseResult run(ForkedJvmPool jvmPool) throws IOException, InterruptedException {
    RunOptions options = context.options();
    var suite = new RequiredSuite(context.scope(), capabilities, options.seed(), options.shard());
    var isCanaryClaimed = new AtomicBoolean();
    jvmPool.runOnEach(
        jvmClient -> {
          if (!isCanaryClaimed.getAndSet(true)) {
            new CanaryCheck(context.resultCollector()).checkExplorer(jvmClient, options.seed());
          }
          runRequiredSuite(jvmClient, suite);
        });
    long requiredBatchCount = batchCount.get();

    var sequence = new ScenarioSequence(context.scope(), capabilities, options.seed());
    var nextIndex = new AtomicLong();
    context
        .resultCollector()
        .runWithProgress(
            "explorer",
            getSearchDeadline().getRemainingTime(),
            () -> {
              jvmPool.runOnEach(jvmClient -> searchAndShrink(jvmClient, sequence, nextIndex));
              return jvmPool;
            });
    context
        .resultCollector()
        .setBound(
            "batches beyond the required suite",
            Long.toString(batchCount.get() - requiredBatchCount));

    finishShrinking(jvmPool);
    RunMetadata.SuiteProgress progress = suite.getProgress();
    return new PhaseResult(
        createChecks(),
        Optional.of(
            new RunMetadata.SuiteProgress(
                progress.completed(),
                progress.total(),
                shrinkQueue.countPending(Priority.REQUIRED))));
  }

  /** Tries to reproduce and shrink the findings of jcstress, whose signatures no waiver expects. */
  void shrinkSampledFindings(ForkedJvmPool jvmPool) throws IOException, InterruptedException {
    List<ForkedJvmPool.ForkTask> jobs = new ArrayList<>();
    for (Finding finding : findings.getFindings()) {
      if (finding.engine() == Engine.JCSTRESS && !context.options().getWaivers().waives(finding)) {
        jobs.add(jvmClient -> reproduceSampledFinding(jvmClient, finding));
      }
    }
    jvmPool.runTasks(jobs);
    finishShrinking(jvmPool);
  }

  private void reproduceSampledFinding(ForkedJvmClient jvmClient, Finding finding)
      throws IOException, InterruptedException {
    Scenario scenario = Scenario.parse(requireNonNull(finding.witness().scenario()));
    var query =
        new SearchQuery(
            scenario.toText(), context.scope().getRuleNames(), finding.diagnosis().symptom());
    ExplorerClient explorer = createClient(jvmClient, context.budget().getHardDeadline());
    var statistics = new ExplorationStatistics();
    explorer.runMoreTrials(statistics, query, REPRODUCTION_TRIAL_COUNT, 1);
    for (Symptom symptom : statistics.getPrimarySymptoms()) {
      saveAndEnqueue(
          explorer, new FailingScenario(symptom, scenario, statistics, Source.REQUIRED_SUITE));
    }
  }

  private void runRequiredSuite(ForkedJvmClient jvmClient, RequiredSuite suite)
      throws IOException, InterruptedException {
    while (true) {
      // After an engine failure no pass is possible, and each further hang would cost a timeout.
      Deadline deadline =
          errors.hasEngineFailure() ? getSearchDeadline() : context.budget().getHardDeadline();
      ScenarioBatch batch = isOver(deadline) ? null : suite.pollBatch().orElse(null);
      if (batch == null) {
        return;
      }
      ExplorationStatistics statistics =
          runBatch(createClient(jvmClient, deadline), batch, Source.REQUIRED_SUITE);
      suite.recordExecutions(batch.scenario(), statistics);
      RunMetadata.SuiteProgress progress = suite.getProgress();
      context
          .resultCollector()
          .reportProgress("required suite", progress.completed(), progress.total());
    }
  }

  private void searchAndShrink(
      ForkedJvmClient jvmClient, ScenarioSequence sequence, AtomicLong nextIndex)
      throws IOException, InterruptedException {
    while (!isOver(getSearchDeadline()) && !context.isRecheckViolated(findings.getFindings())) {
      Optional<FailingScenario> failure = shrinkQueue.pollWithinShare(getLowestUrgentPriority());
      if (failure.isPresent()) {
        analyzeFailure(
            jvmClient, failure.get(), getSearchDeadline().plus(AuditBudget.SHRINK_OVERTIME));
      } else {
        long index = context.options().shard().toGlobalIndex(nextIndex.getAndIncrement());
        runBatch(
            createClient(jvmClient, getSearchDeadline()), sequence.getBatch(index), Source.SEARCH);
      }
    }
  }

  private void finishShrinking(ForkedJvmPool jvmPool) throws IOException, InterruptedException {
    Deadline overtimeEnd = Deadline.after(AuditBudget.SHRINK_OVERTIME);
    Supplier<Deadline> deadline =
        () -> mayPass() ? context.budget().getHardDeadline() : overtimeEnd;
    if (shrinkQueue.hasPending(getLowestUrgentPriority())) {
      context.resultCollector().printNote("Shrinking the violations that are left.");
    }
    // A thread stops when the failures that are left belong to another, so this may take turns.
    while (shrinkQueue.hasPending(getLowestUrgentPriority()) && !deadline.get().hasPassed()) {
      jvmPool.runOnEach(
          jvmClient -> {
            while (!deadline.get().hasPassed()) {
              Optional<FailingScenario> failure = shrinkQueue.poll(getLowestUrgentPriority());
              if (failure.isEmpty()) {
                return;
              }
              analyzeFailure(jvmClient, failure.get(), deadline.get());
            }
          });
    }
  }

  private ExplorationStatistics runBatch(
      ExplorerClient unseeded, ScenarioBatch batch, Source source)
      throws IOException, InterruptedException {
    batchCount.incrementAndGet();
    return runBatch(
        unseeded.withSeedSalt(batch.index()),
        batch.scenario(),
        batch.executionCount(),
        batch.racyExecutionCount(),
        source);
  }

  private ExplorationStatistics runBatch(
      ExplorerClient explorer,
      Scenario scenario,
      long executionCount,
      long racyExecutionCount,
      Source source)
      throws IOException, InterruptedException {
    SearchQuery query = SearchQuery.of(scenario, context.scope().getRuleNames());
    ExplorationStatistics statistics = explorer.runTrials(query, executionCount);
    if (statistics.hasScheduleDependentOutcome()) {
      explorer.runMoreTrials(statistics, query, racyExecutionCount, executionCount);
    }
    recordStatistics(scenario, statistics);
    errors.recordError(scenario, statistics);
    shrinkQueue.addSearchWork(statistics.getWork());
    for (Symptom symptom : statistics.getPrimarySymptoms()) {
      saveAndEnqueue(explorer, new FailingScenario(symptom, scenario, statistics.copy(), source));
    }
    for (Symptom symptom : statistics.getMaskedSymptoms()) {
      shrinkQueue.add(new FailingScenario(symptom, scenario, statistics, Source.MASKED));
    }
    return statistics;
  }

  private void saveAndEnqueue(ExplorerClient explorer, FailingScenario failure)
      throws IOException, InterruptedException {
    analyzer.saveUnshrunk(explorer, failure);
    shrinkQueue.add(failure);
  }

  private void analyzeFailure(ForkedJvmClient jvmClient, FailingScenario failure, Deadline deadline)
      throws IOException, InterruptedException {
    ExplorerClient explorer = createClient(jvmClient, deadline);
    FailureAnalyzer.Result result = analyzer.analyzeFailure(explorer, failure);
    if (result.unfinished().isPresent()) {
      FailingScenario unfinished = result.unfinished().get();
      if (unfinished.source() != Source.MASKED) {
        analyzer.saveUnshrunk(explorer, unfinished);
      }
      shrinkQueue.requeue(unfinished);
    }
    shrinkQueue.complete(failure, result.work(), result.gaveFinding());
    for (ShrinkSession.OtherViolation other : result.otherViolations()) {
      BugKey key =
          BugKey.of(
              other.symptom().rule(),
              other.symptom().name(),
              other.scenario(),
              BugKey.Precision.UNSHRUNK);
      if (findings.findCoveringKey(key).isEmpty()) {
        runBatch(
            other.explorer().withDeadline(context.budget().getHardDeadline()),
            other.scenario(),
            other.executionCount(),
            other.executionCount(),
            Source.SEARCH);
      }
    }
  }

  private synchronized void recordStatistics(Scenario scenario, ExplorationStatistics statistics) {
    total.addAll(statistics);
    for (Map.Entry<String, Symptom> entry : statistics.getPrimarySymptomByRule().entrySet()) {
      Symptom primary = entry.getValue();
      primaryViolationByRule.putIfAbsent(
          entry.getKey(),
          BugKey.of(primary.rule(), primary.name(), scenario, BugKey.Precision.UNSHRUNK));
    }
  }

  private synchronized List<CheckResult> createChecks() {
    String inconclusiveReason =
        errors.getUncontrolledReason().map(Audit::describeEscape).orElse(null);
    return total
        .createChecks(
            context.createCheckKey(Engine.EXPLORER),
            context.scope().rules(),
            capabilities,
            inconclusiveReason)
        .stream()
        .map(this::addCauseToCheck)
        .toList();
  }

  /** A violated rule that no finding lists names the finding that it is an effect of. */
  private synchronized CheckResult addCauseToCheck(CheckResult check) {
    BugKey primary = primaryViolationByRule.get(check.rule());
    if (primary == null
        || findings.getFindings().stream().anyMatch(finding -> finding.violates(check.rule()))) {
      return check;
    }
    return findings
        .findCoveringKey(primary)
        .map(cause -> check.withVerdict(check.verdict(), "an effect of " + cause.name()))
        .orElse(check);
  }

  private boolean mayPass() {
    return !errors.hasEngineFailure() && context.mayPass(findings.getFindings());
  }

  private Priority getLowestUrgentPriority() {
    return mayPass() ? Priority.REQUIRED : Priority.MASKED;
  }

  private boolean isOver(Deadline deadline) {
    return deadline.hasPassed() || errors.isMostlyUncontrolled(batchCount.get());
  }

  private Deadline getSearchDeadline() {
    return context
        .budget()
        .getSearchDeadline(
            findings.getFindings().size(), errors.getUncontrolledReason().isPresent());
  }

  private ExplorerClient createClient(ForkedJvmClient jvmClient, Deadline deadline) {
    return new ExplorerClient(jvmClient, context.subject(), context.options().seed(), deadline);
  }
}
