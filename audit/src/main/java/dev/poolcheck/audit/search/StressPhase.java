package dev.poolcheck.audit.search;

import static java.util.Objects.requireNonNull;

import dev.poolcheck.audit.canary.CanaryCheck;
import dev.poolcheck.audit.engines.StressResultAdapter;
import dev.poolcheck.audit.results.CheckResult;
import dev.poolcheck.audit.results.Engine;
import dev.poolcheck.audit.results.Finding;
import dev.poolcheck.audit.results.RunMetadata;
import dev.poolcheck.audit.results.Verdict;
import dev.poolcheck.audit.run.CheckKey;
import dev.poolcheck.audit.run.ResultCollector;
import dev.poolcheck.audit.run.RuleCounts;
import dev.poolcheck.contract.load.SubjectSpec;
import dev.poolcheck.contract.scenario.NamedScenarios;
import dev.poolcheck.contract.scenario.Scenario;
import dev.poolcheck.stress.Launch;
import dev.poolcheck.stress.runner.Job;
import dev.poolcheck.stress.runner.JobResult;
import dev.poolcheck.stress.runner.ScenarioRunner;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/**
 * jcstress's part of an audit. It tries the explorer's findings on real threads, searches by
 * itself, and runs the required suite if the explorer could not.
 *
 * @param explorerChecks they say which rules the subject cannot be tested for
 * @param uncontrolledScenarios those in which the subject escaped the explorer
 */
record StressPhase(
    AuditContext context,
    FindingStore findings,
    List<CheckResult> explorerChecks,
    List<Scenario> uncontrolledScenarios) {
  private static final int ENOUGH_VIOLATION_COUNT = 10;
  private static final int SEARCH_JOB_COUNT = 4;
  private static final int SAMPLES_PER_REQUIRED_SCENARIO = 6;

  /** These may overrun the budget, and a sample that looks wrong can take three seconds. */
  private static final int MIN_SAMPLE_COUNT = 3;

  /** With more time than this, jcstress varies its compilers and flags. */
  private static final Duration MIN_DEEP_TIME = Duration.ofMinutes(2);

  PhaseResult run(boolean runsRequiredSuite) throws IOException, InterruptedException {
    List<Finding> explored = findings.getFindings();
    List<StressResultAdapter> results = new ArrayList<>();
    Optional<RunMetadata.SuiteProgress> progress = Optional.empty();
    if (runsRequiredSuite) {
      progress = Optional.of(runRequiredSuite(results));
    }
    results.addAll(confirmAndSearch(explored));
    results.stream()
        .flatMap(result -> result.findFailure().stream())
        .forEach(
            cause ->
                context
                    .resultCollector()
                    .reportFailure(Engine.JCSTRESS, context.subject().name(), cause));
    return new PhaseResult(
        context.scope().rules().stream().map(rule -> createCheck(rule.getName(), results)).toList(),
        progress);
  }

  /** Adds the jobs' results to {@code results}. */
  private RunMetadata.SuiteProgress runRequiredSuite(List<StressResultAdapter> results)
      throws IOException, InterruptedException {
    RegressionTarget recheck = context.scope().only();
    int scenarioCount = recheck == null ? NamedScenarios.getScenariosByName().size() : 1;
    SubjectSpec subject = context.subject().spec();
    Set<String> rules = context.scope().getRuleNames();
    // A violating sample is slow, and one that cannot be waived has decided the run.
    int maxViolationCount = context.canWaiveFindings() ? Integer.MAX_VALUE : 1;
    List<Job> jobs =
        (recheck == null
                ? Job.ofNamedScenarios(subject, SEARCH_JOB_COUNT, SAMPLES_PER_REQUIRED_SCENARIO)
                : Collections.nCopies(
                    SEARCH_JOB_COUNT, Job.of(subject, recheck.scenario().toText())))
            .stream()
                .map(
                    job ->
                        new Job(
                            subject,
                            job.scenarios(),
                            job.minSampleCount(),
                            0,
                            maxViolationCount,
                            rules))
                .toList();
    // A job may take twice the launch's budget for its minimum number of samples.
    Duration budget = context.budget().getHardDeadline().getRemainingTime().dividedBy(2);
    context.resultCollector().printNote("Running the required suite under jcstress.");
    var collector = new StressFindingCollector(context, findings, "jcstress-suite");
    List<StressResultAdapter> sampled =
        ScenarioRunner.run(jobs, createLaunch(budget, false), collector::addSample).stream()
            .map(StressResultAdapter::new)
            .toList();
    collector.recordCounts(sampled);
    results.addAll(sampled);
    // A sample that left a suspected violation undecided does not count.
    long countedSampleCount =
        sampled.stream()
            .mapToLong(
                result -> Math.min(jobs.get(0).minSampleCount(), result.countDecidedSamples(rules)))
            .sum();
    long completedCount =
        scenarioCount * countedSampleCount / ((long) jobs.size() * jobs.get(0).minSampleCount());
    return new RunMetadata.SuiteProgress((int) completedCount, scenarioCount, 0);
  }

  private List<StressResultAdapter> confirmAndSearch(List<Finding> explored)
      throws IOException, InterruptedException {
    ResultCollector resultCollector = context.resultCollector();
    boolean isRecheckViolated = context.isRecheckViolated(findings.getFindings());
    List<Job> jobs = new ArrayList<>(explored.stream().map(this::createConfirmationJob).toList());
    Duration time =
        Collections.max(
            List.of(context.budget().end().getRemainingTime(), AuditBudget.MIN_STRESS_TIME));
    if (isRecheckViolated) {
      time = Collections.min(List.of(time, AuditBudget.MIN_STRESS_TIME.multipliedBy(3)));
    } else {
      jobs.addAll(createSearchJobs());
    }
    int canaryIndex = jobs.size();
    jobs.add(CanaryCheck.createStressJob());
    Launch launch = createLaunch(time, time.compareTo(MIN_DEEP_TIME) > 0);
    resultCollector.setBound(
        "jcstress's compilers and flags", launch.isDeep() ? "every variant" : "the default");

    var collector = new StressFindingCollector(context, findings, "jcstress");
    ScenarioRunner.Watcher watcher =
        sample -> {
          if (sample.jobIndex() != canaryIndex) {
            collector.addSample(sample);
          }
        };
    List<JobResult> jobResults =
        resultCollector.runWithProgress(
            "jcstress", time, () -> ScenarioRunner.run(jobs, launch, watcher));
    // When the whole launch fails, that is the cause to report.
    if (!jobResults.stream().allMatch(JobResult.Failed.class::isInstance)) {
      new CanaryCheck(resultCollector).checkStressResult(jobResults.get(canaryIndex));
    }
    List<StressResultAdapter> results =
        jobResults.subList(0, canaryIndex).stream().map(StressResultAdapter::new).toList();
    collector.recordCounts(results);
    for (int i = 0; i < explored.size(); i++) {
      Finding finding = explored.get(i);
      results
          .get(i)
          .getStressCounts(finding.rule(), finding.diagnosis().symptom())
          .ifPresent(
              counts -> resultCollector.recordStressCounts(finding.file(), finding.rule(), counts));
    }
    return results;
  }

  private Launch createLaunch(Duration budget, boolean isDeep) {
    return new Launch(
        context.tempDirectory(), budget, context.subject().recipe().jvmArgs(), isDeep);
  }

  private Job createJob(String scenario) {
    return Job.of(context.subject().spec(), scenario).withMinSampleCount(MIN_SAMPLE_COUNT);
  }

  private Job createConfirmationJob(Finding finding) {
    return createJob(requireNonNull(finding.witness().scenario()))
        .stoppingAfter(ENOUGH_VIOLATION_COUNT, finding.rule())
        .withShare(SEARCH_JOB_COUNT);
  }

  private List<Job> createSearchJobs() {
    RegressionTarget recheck = context.scope().only();
    if (recheck != null) {
      return Collections.nCopies(
          SEARCH_JOB_COUNT,
          createJob(recheck.scenario().toText())
              .stoppingAfter(ENOUGH_VIOLATION_COUNT, recheck.rule()));
    }
    return Stream.concat(
            uncontrolledScenarios.stream().map(each -> createJob(each.toText()).withShare(0.2)),
            createSearchSeeds().stream().map(seed -> Job.ofSearch(context.subject().spec(), seed)))
        .toList();
  }

  private List<Long> createSearchSeeds() {
    RunMetadata.Shard shard = context.options().shard();
    return shard.selectShardItems(
        new SplittableRandom(context.options().seed())
            .longs((long) SEARCH_JOB_COUNT * shard.count())
            .boxed()
            .toList());
  }

  private CheckResult createCheck(String rule, List<StressResultAdapter> results) {
    CheckKey checkKey = context.createCheckKey(Engine.JCSTRESS);
    RuleCounts count =
        results.stream()
            .map(result -> result.getCounts(rule))
            .reduce(RuleCounts.NONE, RuleCounts::plus);
    Optional<String> skipReason =
        explorerChecks.stream()
            .filter(check -> check.rule().equals(rule) && check.verdict() == Verdict.SKIPPED)
            .flatMap(check -> Stream.ofNullable(check.reason()))
            .findFirst()
            .or(() -> results.stream().flatMap(r -> r.findSkipReason(rule).stream()).findFirst());
    if (skipReason.isPresent() && count.violationCount() == 0) {
      return checkKey.createSkippedCheck(rule, skipReason.get());
    }
    Optional<String> inconclusiveReason =
        results.stream()
            .flatMap(
                result ->
                    (count.trialCount() == 0
                            ? result.findInconclusiveReason()
                            : result.findUnconfirmedViolation(rule))
                        .stream())
            .findFirst();
    return checkKey.createCheck(rule, count, inconclusiveReason.orElse(null));
  }
}
