package dev.poolcheck.audit.search;

import static java.util.Objects.requireNonNull;

import dev.poolcheck.audit.dedup.BugKey;
import dev.poolcheck.audit.explore.ExplorationStatistics;
import dev.poolcheck.audit.explore.ExplorerClient;
import dev.poolcheck.audit.explore.SearchQuery;
import dev.poolcheck.audit.explore.Symptom;
import dev.poolcheck.audit.explore.TraceResult;
import dev.poolcheck.audit.jdk.JdkBug;
import dev.poolcheck.audit.results.Counterexample;
import dev.poolcheck.audit.results.Diagnosis;
import dev.poolcheck.audit.results.Engine;
import dev.poolcheck.audit.results.Finding;
import dev.poolcheck.contract.search.BugSignature;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Turns a violation into a finding: unshrunk at once, and later shrunk and attributed. */
final class FailureAnalyzer {
  /** A known symptom with new features is shrunk again with this many times the executions. */
  private static final int SECOND_SHRINK_EFFORT = 4;

  /** With fewer violations than this, the JDK's pool may have passed the scenario by chance. */
  private static final int MIN_VIOLATION_COUNT_FOR_OWN_BUG = 3;

  /** A masked symptom may be a race, so it gets more executions than the batch that showed it. */
  private static final int MASKED_SYMPTOM_TRIAL_COUNT = 400;

  /**
   * The result of one analysis.
   *
   * @param work the scheduler steps that it took
   * @param unfinished the smallest failure so far, if the deadline cut the analysis short
   * @param otherViolations the other symptoms that candidate scenarios showed
   */
  record Result(
      boolean gaveFinding,
      long work,
      Optional<FailingScenario> unfinished,
      List<ShrinkSession.OtherViolation> otherViolations) {}

  private final AuditContext context;
  private final FindingStore findings;
  private final TrialErrorCollector errors;
  private final Set<Symptom> maskedSymptoms = ConcurrentHashMap.newKeySet();
  private final Set<List<?>> tracedFailures = ConcurrentHashMap.newKeySet();

  FailureAnalyzer(AuditContext context, FindingStore findings, TrialErrorCollector errors) {
    this.context = context;
    this.findings = findings;
    this.errors = errors;
  }

  /** Saves {@code failure} as it is, unless a finding covers it. */
  void saveUnshrunk(ExplorerClient explorer, FailingScenario failure)
      throws IOException, InterruptedException {
    if (findings.findCoveringKey(failure.getKey(BugKey.Precision.UNSHRUNK)).isEmpty()) {
      TraceResult traced =
          explorer.traceFirstViolation(failure.statistics(), failure.scenario(), failure.symptom());
      Diagnosis diagnosis = requireNonNull(traced.diagnosis());
      findings.addFinding(
          createFinding(
              diagnosis.signature() + "-unshrunk",
              failure.symptom().rule(),
              diagnosis,
              traced.counterexample().markUnshrunk()));
    }
  }

  Result analyzeFailure(ExplorerClient explorer, FailingScenario failure)
      throws IOException, InterruptedException {
    FailingScenario primary = failure;
    if (failure.source() == FailingScenario.Source.MASKED) {
      SearchQuery ownRule = SearchQuery.of(failure.scenario(), Set.of(failure.symptom().rule()));
      var statistics = new ExplorationStatistics();
      explorer.runMoreTrials(
          statistics, ownRule, MASKED_SYMPTOM_TRIAL_COUNT, MASKED_SYMPTOM_TRIAL_COUNT / 10);
      errors.recordError(failure.scenario(), statistics);
      if (statistics.getPrimaryCount(failure.symptom()) == 0) {
        return new Result(
            false,
            statistics.getWork(),
            Optional.of(failure).filter(unused -> explorer.deadline().hasPassed()),
            List.of());
      }
      maskedSymptoms.add(failure.symptom());
      primary =
          new FailingScenario(
              failure.symptom(), failure.scenario(), statistics, FailingScenario.Source.SEARCH);
    }
    // Under every rule, shrinking would keep whichever operation hides the masking violation.
    Set<String> rules =
        maskedSymptoms.contains(primary.symptom())
            ? Set.of(primary.symptom().rule())
            : context.scope().getRuleNames();
    var session = new ShrinkSession(explorer, rules, primary, errors::recordError);
    if (context.scope().only() == null) {
      session.shrink(1);
      if (hasKnownSymptomAndNewFeatures(session.getSmallestFailure())) {
        session.shrink(SECOND_SHRINK_EFFORT);
      }
    }
    Optional<Finding> finding =
        explorer.deadline().hasPassed() ? Optional.empty() : createShrunkFinding(explorer, session);
    FailingScenario smallest = session.getSmallestFailure();
    if (finding.isEmpty() && explorer.deadline().hasPassed()) {
      return new Result(
          false, session.getWork(), Optional.of(smallest), session.getOtherViolations());
    }
    boolean gaveFinding = finding.isPresent() && findings.addFinding(finding.get());
    tracedFailures.add(List.of(smallest.symptom(), smallest.scenario()));
    // A violation that no trace reproduces is still a violation.
    saveUnshrunk(explorer, smallest);
    return new Result(
        gaveFinding, session.getWork(), Optional.empty(), session.getOtherViolations());
  }

  private boolean hasKnownSymptomAndNewFeatures(FailingScenario failure) {
    BugSignature signature = failure.symptom().toSignature(failure.scenario());
    List<BugSignature> known = findings.getShrunkKeys().stream().map(BugKey::signature).toList();
    return !known.contains(signature)
        && known.stream().anyMatch(other -> other.symptom().equals(signature.symptom()));
  }

  /** Returns empty for a duplicate, an untraceable violation or an expired deadline. */
  private Optional<Finding> createShrunkFinding(ExplorerClient explorer, ShrinkSession session)
      throws InterruptedException {
    FailingScenario failure = session.getSmallestFailure();
    BugKey key = failure.getKey(BugKey.Precision.SHRUNK);
    if (findings.findCoveringKey(key).isPresent()
        || tracedFailures.contains(List.of(failure.symptom(), failure.scenario()))) {
      return Optional.empty();
    }
    TraceResult traced = session.traceSmallestFailure().orElse(null);
    if (traced == null) {
      return Optional.empty();
    }
    List<JdkBug> candidates =
        JdkBugClassifier.findCandidates(key.signature(), traced.subjectMethods());
    Optional<JdkBug> jdkBug = JdkBugClassifier.findReproducingBug(explorer, session, candidates);
    if (jdkBug.isEmpty() && !candidates.isEmpty()) {
      Optional<JdkBug> covering = findCoveringJdkBug(failure);
      if (covering.isPresent() && !session.hasRecurringViolation(MIN_VIOLATION_COUNT_FOR_OWN_BUG)) {
        jdkBug = covering;
      }
      if (explorer.deadline().hasPassed()) {
        return Optional.empty();
      }
    }
    String rule = failure.symptom().rule();
    if (jdkBug
            .map(JdkBug::getPrimaryRule)
            .filter(context.scope().getRuleNames()::contains)
            .isPresent()
        && !jdkBug.get().getPrimaryRule().equals(rule)) {
      // One finding stands for all the bug's symptoms, so its rule should not vary between runs.
      var primary = new Symptom(jdkBug.get().getPrimaryRule(), failure.symptom().name());
      TraceResult retraced =
          explorer
              .traceSeed(
                  failure.scenario().toText(),
                  primary,
                  requireNonNull(traced.counterexample().seed()))
              .getValue()
              .orElse(null);
      if (retraced != null && retraced.diagnosis() != null) {
        rule = primary.rule();
        traced = retraced;
      }
    }
    Diagnosis diagnosis =
        requireNonNull(traced.diagnosis())
            .withInheritedFlaw(jdkBug.map(JdkBug::getId).orElse(null));
    return Optional.of(
        createFinding(diagnosis.signature(), rule, diagnosis, traced.counterexample()));
  }

  private Optional<JdkBug> findCoveringJdkBug(FailingScenario failure) {
    BugKey key = failure.getKey(BugKey.Precision.UNSHRUNK);
    List<String> coveringNames =
        findings.getShrunkKeys().stream()
            .filter(known -> known.covers(key))
            .map(BugKey::name)
            .toList();
    return findings.getFindings().stream()
        .map(Finding::diagnosis)
        .filter(diagnosis -> coveringNames.contains(diagnosis.signature()))
        .flatMap(diagnosis -> Stream.ofNullable(diagnosis.inheritedFlaw()))
        .findFirst()
        .flatMap(JdkBug::findById);
  }

  private Finding createFinding(
      String name, String rule, Diagnosis diagnosis, Counterexample counterexample) {
    return context
        .createCheckKey(Engine.EXPLORER)
        .createFinding(name, rule, context.subject().recipe(), diagnosis, counterexample);
  }
}
