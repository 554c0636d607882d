package dev.poolcheck.stress.runner;

import dev.poolcheck.contract.history.History;
import dev.poolcheck.contract.history.SubjectCapabilities;
import dev.poolcheck.contract.rules.HistoryVerifier;
import dev.poolcheck.contract.rules.RuleRegistry;
import dev.poolcheck.contract.rules.VerificationResult;
import dev.poolcheck.contract.rules.Violation;
import dev.poolcheck.contract.run.UnsupportedSettingsException;
import dev.poolcheck.contract.scenario.Scenario;
import dev.poolcheck.contract.search.CapabilityDetector;
import dev.poolcheck.contract.search.KeepAliveProbe;
import dev.poolcheck.contract.stage.ThreadState;
import dev.poolcheck.stress.environment.StressTrialRunner.StressTrialResult;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Takes the samples of one job in a forked JVM. Not thread-safe: {@link SamplerThreadPool} gives it
 * to one thread at a time.
 */
final class JobSampler {
  private static final int MAX_LEAKED_THREAD_COUNT = 200;

  private record PreparedJob(
      LoadedSubject subject, Supplier<Scenario> scenarios, boolean allowsShortKeepAlive) {}

  private final int jobIndex;
  private final int forkIndex;
  private final Job job;
  private final JobFileStore fileStore;
  private final SamplingQuota quota;
  private JobDiagnostics diagnostics;
  private List<Thread> spinningThreads = List.of();
  private @Nullable PreparedJob preparedJob;

  JobSampler(int jobIndex, Job job, JobFileStore fileStore, int forkIndex) {
    this.forkIndex = forkIndex;
    this.jobIndex = jobIndex;
    this.job = job;
    this.fileStore = fileStore;
    this.quota = new SamplingQuota(job);
    this.diagnostics = fileStore.readDiagnostics(jobIndex);
  }

  SamplingQuota getQuota() {
    return quota;
  }

  /**
   * Returns false if the job has failed or was aborted, or if a thread of its last trial is still
   * spinning. Such threads cannot be stopped, and a few would starve every job.
   */
  boolean canTakeSample() {
    return !diagnostics.isTerminal()
        && spinningThreads.stream().noneMatch(thread -> thread.getState() == Thread.State.RUNNABLE);
  }

  /** Runs one trial. Returns empty if the subject rejected the settings or failed. */
  Optional<SampleOutcome> takeSample() {
    long startNanos = System.nanoTime();
    try {
      if (preparedJob == null) {
        preparedJob = prepareJob();
      }
      return sampleScenario(
          preparedJob.subject(),
          preparedJob.scenarios().get(),
          new KeepAliveScaling(preparedJob.allowsShortKeepAlive(), job.rules()));
    } catch (RuntimeException e) {
      updateDiagnostics(
          diagnostics.withFailure(Objects.requireNonNullElse(e.getMessage(), e.toString())));
      return Optional.empty();
    } finally {
      quota.addUsedTime(Duration.ofNanos(System.nanoTime() - startNanos));
    }
  }

  private PreparedJob prepareJob() {
    LoadedSubject subject = LoadedSubject.load(job.subject());
    if (!(job.scenarios() instanceof Job.Fixed)) {
      SubjectCapabilities capabilities = CapabilityDetector.detectCapabilities(subject::runProbe);
      Map<String, String> skipReasons = new TreeMap<>();
      RuleRegistry.getAllRules()
          .forEach(
              rule ->
                  rule.findSkipReason(capabilities)
                      .ifPresent(reason -> skipReasons.put(rule.getName(), reason)));
      updateDiagnostics(diagnostics.withSkipReasons(skipReasons));
      return new PreparedJob(
          subject,
          job.scenarios() instanceof Job.Generated generated
              ? new StressScenarioSource(generated.seed() + forkIndex, capabilities)
              : StressScenarioSource.ofNamedScenarios((Job.Named) job.scenarios(), capabilities),
          capabilities.acceptedSettings().allowsFractionalKeepAlive());
    }
    Scenario scenario = Scenario.parse(((Job.Fixed) job.scenarios()).text());
    return new PreparedJob(
        subject,
        () -> scenario,
        KeepAliveProbe.allowsFractionalKeepAlive(subject::runProbe, scenario.settings()));
  }

  private Optional<SampleOutcome> sampleScenario(
      LoadedSubject subject, Scenario scenario, KeepAliveScaling scaling) {
    StressTrialResult<History> trial;
    try {
      trial = subject.runTrial(scenario, scaling);
    } catch (UnsupportedSettingsException e) {
      if (job.scenarios() instanceof Job.Fixed) {
        throw e;
      }
      return Optional.empty();
    }
    int leakedThreadCount = subject.getLeakedThreadCount();
    if (leakedThreadCount > MAX_LEAKED_THREAD_COUNT) {
      updateDiagnostics(
          diagnostics.withAbortReason(
              "too many threads are alive after their trials:"
                  + " leakedThreadCount=%d, maxLeakedThreadCount=%d"
                      .formatted(leakedThreadCount, MAX_LEAKED_THREAD_COUNT)));
    }
    spinningThreads =
        trial.result().getSnapshots().stream()
            .flatMap(snapshot -> snapshot.threads().stream())
            .filter(state -> state.status() == ThreadState.Status.SPINNING)
            .map(ThreadState::thread)
            .toList();
    return Optional.of(verifyTrial(scenario, trial));
  }

  private SampleOutcome verifyTrial(Scenario scenario, StressTrialResult<History> trial) {
    VerificationResult verification = HistoryVerifier.verifyHistory(trial.result());
    List<Violation> violations = verification.violations();
    Set<String> reachedRules = new TreeSet<>(verification.reachedRules());
    List<String> suspectedRules = List.of();
    if (trial.inconclusiveReason() != null
        && violations.stream().anyMatch(Violation::dependsOnQuiescence)) {
      suspectedRules =
          violations.stream()
              .filter(Violation::dependsOnQuiescence)
              .map(Violation::rule)
              .distinct()
              .toList();
      updateDiagnostics(diagnostics.withInconclusiveReason(trial.inconclusiveReason()));
      violations =
          violations.stream().filter(violation -> !violation.dependsOnQuiescence()).toList();
      reachedRules.clear();
    }
    List<String> violatedRules = violations.stream().map(Violation::rule).toList();
    reachedRules.addAll(violatedRules);
    quota.recordSample(violatedRules);

    List<String> violationKeys = new ArrayList<>();
    for (int i = 0; i < violations.size(); i++) {
      ViolationSample violationSample =
          createViolationSample(
              scenario,
              trial.result(),
              violations.get(i),
              List.copyOf(violatedRules.subList(0, i)));
      fileStore.writeViolationIfBetter(violationSample);
      violationKeys.add(violationSample.getKey());
    }
    SampleOutcome.Kind kindWithoutViolation =
        suspectedRules.isEmpty() ? SampleOutcome.Kind.HELD : SampleOutcome.Kind.UNDECIDED;
    SampleOutcome.Kind kind =
        violatedRules.isEmpty() ? kindWithoutViolation : SampleOutcome.Kind.VIOLATED;
    return new SampleOutcome(
        jobIndex, kind, List.copyOf(reachedRules), violationKeys, suspectedRules);
  }

  private ViolationSample createViolationSample(
      Scenario scenario, History history, Violation violation, List<String> maskingRules) {
    return new ViolationSample(
        jobIndex,
        violation.rule(),
        violation.symptom(),
        violation.basis(),
        scenario.toText(),
        scenario.getOperationCount(),
        violation.message(),
        HistoryVerifier.findExcusingTraits(history, violation).stream().map(Enum::name).toList(),
        maskingRules);
  }

  private void updateDiagnostics(JobDiagnostics newDiagnostics) {
    if (!newDiagnostics.equals(diagnostics)) {
      diagnostics = newDiagnostics;
      fileStore.writeDiagnostics(jobIndex, newDiagnostics);
    }
  }
}
