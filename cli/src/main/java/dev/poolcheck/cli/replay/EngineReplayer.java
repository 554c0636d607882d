package dev.poolcheck.cli.replay;

import static java.util.Objects.requireNonNullElse;

import dev.poolcheck.audit.engines.StressResultAdapter;
import dev.poolcheck.audit.explore.ExplorationStatistics;
import dev.poolcheck.audit.explore.ExplorerClient;
import dev.poolcheck.audit.explore.RequestResult;
import dev.poolcheck.audit.explore.SearchQuery;
import dev.poolcheck.audit.explore.Symptom;
import dev.poolcheck.audit.explore.TraceResult;
import dev.poolcheck.audit.explore.TrialError;
import dev.poolcheck.audit.fork.ForkedJvmClient;
import dev.poolcheck.audit.fork.ForkedJvmException;
import dev.poolcheck.audit.results.Counterexample;
import dev.poolcheck.audit.results.Diagnosis;
import dev.poolcheck.audit.results.Finding;
import dev.poolcheck.audit.run.Deadline;
import dev.poolcheck.audit.run.InvalidInputException;
import dev.poolcheck.audit.run.Listener;
import dev.poolcheck.audit.run.NameLookup;
import dev.poolcheck.audit.search.RegressionTarget;
import dev.poolcheck.audit.subject.ResolvedSubject;
import dev.poolcheck.cli.lincheck.LincheckClient;
import dev.poolcheck.contract.rules.Rule;
import dev.poolcheck.contract.rules.RuleRegistry;
import dev.poolcheck.explorer.strategy.Schedule;
import dev.poolcheck.lincheck.ModelCheck;
import dev.poolcheck.lincheck.ModelChecks;
import dev.poolcheck.stress.Launch;
import dev.poolcheck.stress.pools.FlawStressTest;
import dev.poolcheck.stress.pools.FlawStressTestResult;
import dev.poolcheck.stress.pools.FlawStressTestRunner;
import dev.poolcheck.stress.runner.Job;
import dev.poolcheck.stress.runner.ScenarioRunner;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Replays a finding with one engine. Each method returns the finding if it was reproduced. */
record EngineReplayer(
    Finding saved, Path file, ResolvedSubject subject, Path tempDirectory, Listener listener) {
  /** Other schedules to try where the saved seed no longer gives the saved one. */
  private static final int FALLBACK_TRIAL_COUNT = 3000;

  private static final Duration STRESS_DURATION = Duration.ofSeconds(15);

  Optional<Finding> replaySchedule() throws IOException, InterruptedException {
    Long seed = saved.witness().seed();
    if (seed == null) {
      throw new InvalidInputException(file + ": it has no seed");
    }
    Schedule schedule = parseSchedule();
    var symptom = new Symptom(getRule(), saved.diagnosis().symptom());
    var query = new SearchQuery(getScenarioText(), Set.of(getRule()), symptom.name());
    try (var jvmClient =
        new ForkedJvmClient(
            List.of(), ExplorerClient.createJvmFlags(getJvmArgs(), tempDirectory), tempDirectory)) {
      var explorer = new ExplorerClient(jvmClient, subject, seed, Deadline.never());
      TraceResult traced =
          schedule == null ? null : followSchedule(explorer, symptom, seed, schedule);
      if (traced == null || traced.divergence() != null) {
        TraceResult seeded = traceSeed(explorer, symptom, seed);
        // An execution that diverged still counts if it showed the violation.
        traced = traced == null || seeded.diagnosis() != null ? seeded : traced;
      }
      if (traced.diagnosis() != null) {
        return Optional.of(withTrace(traced));
      }
      var statistics = new ExplorationStatistics();
      explorer.runMoreTrials(statistics, query, FALLBACK_TRIAL_COUNT, 1);
      throwOnError(statistics.getError());
      if (statistics.getFailedTrialCount() == 0) {
        listener.note(
            "Not seen in that schedule, nor in " + statistics.getTrialCount() + " others.");
        return Optional.empty();
      }
      listener.note("Not seen in that schedule, but another one shows it.");
      return Optional.of(
          withTrace(
              explorer
                  .findShortestTrace(statistics, query, symptom)
                  .orElseThrow(
                      () -> new IOException(ExplorerClient.describeUntraceable(symptom)))));
    }
  }

  private @Nullable Schedule parseSchedule() {
    String text = saved.witness().schedule();
    try {
      return text == null ? null : Schedule.parse(text);
    } catch (IllegalArgumentException e) {
      throw new InvalidInputException(file + ": witness.schedule is invalid: " + e.getMessage());
    }
  }

  /** Runs {@code schedule}, and reports its first divergence if it does not fit the code. */
  private TraceResult followSchedule(
      ExplorerClient explorer, Symptom symptom, long seed, Schedule schedule)
      throws IOException, InterruptedException {
    TraceResult traced =
        requireValue(explorer.replaySchedule(getScenarioText(), symptom, seed, schedule));
    if (traced.divergence() != null) {
      listener.note("The saved schedule diverged at " + traced.divergence() + ".");
      return traced;
    }
    listener.note(
        "The schedule is the same: all "
            + schedule.decisions().size()
            + " saved decisions were followed.");
    return traced;
  }

  private TraceResult traceSeed(ExplorerClient explorer, Symptom symptom, long seed)
      throws IOException, InterruptedException {
    TraceResult traced = requireValue(explorer.traceSeed(getScenarioText(), symptom, seed));
    listener.note(
        Objects.equals(traced.counterexample().fingerprint(), saved.witness().fingerprint())
            ? "The schedule is the same, by its fingerprint."
            : "The fingerprint differs: the seed gave another schedule.");
    return traced;
  }

  private TraceResult requireValue(RequestResult<TraceResult> result) throws IOException {
    throwOnError(result.getError());
    return result.getValue().orElseThrow();
  }

  Optional<Finding> replayStressScenario() throws IOException, InterruptedException {
    Job job = Job.of(subject.spec(), getScenarioText()).stoppingAfter(3, getRule());
    var launch = new Launch(tempDirectory, STRESS_DURATION, getJvmArgs(), false);
    var stressResult = new StressResultAdapter(ScenarioRunner.run(List.of(job), launch).get(0));
    return toSampledFinding(
        stressResult.getCounts(getRule()).violationCount(),
        stressResult.getCounts(getRule()).trialCount(),
        stressResult
            .findInconclusiveReason()
            .or(() -> stressResult.findUnconfirmedViolation(getRule())));
  }

  Optional<Finding> replayStressTest() throws IOException, InterruptedException {
    List<FlawStressTest> test =
        List.of(
            NameLookup.findByName(
                "test", getTestName(), FlawStressTestRunner.getAllTests(), FlawStressTest::name));
    FlawStressTestResult result =
        FlawStressTestRunner.runTests(
                test, new Launch(tempDirectory, STRESS_DURATION, getJvmArgs(), false))
            .get(0);
    return toSampledFinding(
        result.forbiddenCount(),
        result.sampleCount(),
        Optional.ofNullable(result.getInconclusiveReason()));
  }

  Optional<Finding> replayLincheckCase() throws IOException, InterruptedException {
    ModelCheck check =
        NameLookup.findByName("check", getTestName(), ModelChecks.all(), ModelCheck::name);
    try (var lincheck = new LincheckClient(tempDirectory)) {
      int depth = requireNonNullElse(saved.witness().depth(), 1);
      LincheckClient.Result result = lincheck.runCase(check, depth);
      if (!result.violated()) {
        listener.note("Not seen in " + result.invocationCount() + " invocations.");
        return Optional.empty();
      }
      return Optional.of(
          withCounterexample(
              saved.diagnosis(),
              Counterexample.ofModelCheck(getTestName(), result.history(), depth)));
    } catch (ForkedJvmException e) {
      throw new IOException("Lincheck failed: " + e.getDescription(), e);
    }
  }

  private Optional<Finding> toSampledFinding(
      long violationCount, long sampleCount, Optional<String> inconclusiveReason)
      throws IOException {
    if (violationCount == 0 && inconclusiveReason.isPresent()) {
      throw new IOException("jcstress failed: " + inconclusiveReason.get());
    }
    listener.note(
        "A stress test follows no saved schedule. Seen in "
            + violationCount
            + " of "
            + sampleCount
            + ".");
    return Optional.of(saved.withRealThreads(new Finding.StressCounts(violationCount, sampleCount)))
        .filter(unused -> violationCount > 0);
  }

  private void throwOnError(Optional<TrialError> error) throws IOException {
    if (error.isPresent() && error.get().kind() == TrialError.Kind.INVALID_SUBJECT) {
      throw new InvalidInputException(subject.name() + ": " + error.get().reason());
    }
    if (error.isPresent()) {
      throw new IOException("the explorer failed: " + error.get().reason());
    }
  }

  private Finding withTrace(TraceResult traced) {
    Diagnosis now = requireNonNullElse(traced.diagnosis(), saved.diagnosis());
    return withCounterexample(
        now.withInheritedFlaw(saved.diagnosis().inheritedFlaw()), traced.counterexample());
  }

  private Finding withCounterexample(Diagnosis diagnosis, Counterexample counterexample) {
    return new Finding(
        saved.subject(),
        saved.rule(),
        saved.file(),
        saved.engine(),
        saved.flaw(),
        saved.role(),
        subject.recipe(),
        diagnosis,
        counterexample,
        saved.realThreads());
  }

  private String getRule() {
    return NameLookup.findByName("rule", saved.rule(), RuleRegistry.getAllRules(), Rule::getName)
        .getName();
  }

  private String getScenarioText() {
    return RegressionTarget.parseScenario(saved, file).toText();
  }

  private String getTestName() {
    return String.valueOf(saved.witness().test());
  }

  private List<String> getJvmArgs() {
    return subject.recipe().jvmArgs();
  }
}
