package dev.poolcheck.audit.explore;

import static java.util.Objects.requireNonNull;

import dev.poolcheck.audit.results.CheckResult;
import dev.poolcheck.audit.run.CheckKey;
import dev.poolcheck.audit.run.RuleCounts;
import dev.poolcheck.contract.history.SubjectCapabilities;
import dev.poolcheck.contract.rules.Rule;
import dev.poolcheck.contract.rules.VerificationResult;
import dev.poolcheck.contract.rules.Violation;
import dev.poolcheck.explorer.Outcome;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Aggregated results of verified trials. Not thread-safe. */
@SuppressWarnings("serial") // The collections are the JDK's, which are serializable.
public final class ExplorationStatistics implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int MAX_SCHEDULES_PER_SYMPTOM = 4;
  private static final int MAX_OUTCOME_COUNT = 8;

  /** The cost of setting up and verifying a trial, in steps. */
  private static final int STEP_OVERHEAD_PER_TRIAL = 1000;

  /** A violating execution. With fewer context switches, its trace tends to be shorter. */
  private record ViolatingExecution(long seed, long switchCount) implements Serializable {}

  private long trialCount;
  private long work;
  private final Map<String, Long> reachedCountByRule = new HashMap<>();
  private final Map<String, Long> violationCountByRule = new HashMap<>();
  private final Map<Symptom, Long> countByPrimarySymptom = new LinkedHashMap<>();
  private final Map<Symptom, List<ViolatingExecution>> schedules = new HashMap<>();
  private final Set<Symptom> secondarySymptoms = new LinkedHashSet<>();
  private final Map<Symptom, Violation> firstViolations = new HashMap<>();
  private final Map<String, Symptom> primarySymptomByRule = new HashMap<>();
  private final Set<Symptom> unqueriedSymptoms = new LinkedHashSet<>();
  private final Set<Integer> outcomeHashes = new HashSet<>();
  private @Nullable TrialError error;

  public ExplorationStatistics copy() {
    var copy = new ExplorationStatistics();
    copy.addAll(this);
    return copy;
  }

  public long getTrialCount() {
    return trialCount;
  }

  /** The trials' cost in steps, which unlike their time is the same on every machine. */
  public long getWork() {
    return work;
  }

  public RuleCounts getCounts(String rule) {
    return new RuleCounts(
        trialCount,
        reachedCountByRule.getOrDefault(rule, 0L),
        violationCountByRule.getOrDefault(rule, 0L));
  }

  /** Returns the primary symptoms of the failed trials, in order of first appearance. */
  public List<Symptom> getPrimarySymptoms() {
    return List.copyOf(countByPrimarySymptom.keySet());
  }

  /** For each violated rule, the primary symptom of the first trial that violated it. */
  public Map<String, Symptom> getPrimarySymptomByRule() {
    return Map.copyOf(primarySymptomByRule);
  }

  /** Returns the primary symptoms that were not counted, as the query asked for another one. */
  public Set<Symptom> getUnqueriedSymptoms() {
    return Set.copyOf(unqueriedSymptoms);
  }

  void addUnqueriedSymptom(Symptom symptom) {
    unqueriedSymptoms.add(symptom);
  }

  Violation getFirstViolation(Symptom primary) {
    return requireNonNull(firstViolations.get(primary));
  }

  /**
   * If every trial failed, returns the symptoms that were never primary: another bug may mask them.
   */
  public List<Symptom> getMaskedSymptoms() {
    return getFailedTrialCount() < trialCount
        ? List.of()
        : secondarySymptoms.stream().filter(symptom -> getPrimaryCount(symptom) == 0).toList();
  }

  /** Returns the number of trials whose primary symptom was {@code symptom}. */
  public long getPrimaryCount(Symptom symptom) {
    return countByPrimarySymptom.getOrDefault(symptom, 0L);
  }

  /** Returns the number of trials that violated a rule of the query. */
  public long getFailedTrialCount() {
    return countByPrimarySymptom.values().stream().mapToLong(Long::longValue).sum();
  }

  /** Whether task outcomes or reached rules differed between schedules. */
  public boolean hasScheduleDependentOutcome() {
    return outcomeHashes.size() > 1;
  }

  /** Returns the error that stopped the trials, if any. */
  public Optional<TrialError> getError() {
    return Optional.ofNullable(error);
  }

  /**
   * Creates a check per rule. A rule that needs a missing capability is skipped unless violated.
   */
  public List<CheckResult> createChecks(
      CheckKey checkKey,
      List<Rule> rules,
      SubjectCapabilities capabilities,
      @Nullable String failure) {
    return rules.stream()
        .map(
            rule ->
                rule.findSkipReason(capabilities)
                    .filter(reason -> getCounts(rule.getName()).violationCount() == 0)
                    .map(reason -> checkKey.createSkippedCheck(rule.getName(), reason))
                    .orElseGet(
                        () ->
                            checkKey.createCheck(
                                rule.getName(), getCounts(rule.getName()), failure)))
        .toList();
  }

  public void addAll(ExplorationStatistics other) {
    trialCount += other.trialCount;
    work += other.work;
    secondarySymptoms.addAll(other.secondarySymptoms);
    other.reachedCountByRule.forEach(
        (rule, count) -> reachedCountByRule.merge(rule, count, Long::sum));
    other.violationCountByRule.forEach(
        (rule, count) -> violationCountByRule.merge(rule, count, Long::sum));
    other.countByPrimarySymptom.forEach(
        (symptom, count) -> countByPrimarySymptom.merge(symptom, count, Long::sum));
    other.schedules.forEach(
        (symptom, list) -> list.forEach(schedule -> retainSchedule(symptom, schedule)));
    other.firstViolations.forEach(firstViolations::putIfAbsent);
    other.primarySymptomByRule.forEach(primarySymptomByRule::putIfAbsent);
    unqueriedSymptoms.addAll(other.unqueriedSymptoms);
    other.outcomeHashes.forEach(this::retainOutcome);
    error = error == null ? other.error : error;
  }

  List<Long> getViolatingSeeds(Symptom symptom) {
    return schedules.getOrDefault(symptom, List.of()).stream()
        .map(ViolatingExecution::seed)
        .toList();
  }

  void addTrial(
      long seed,
      Outcome outcome,
      VerificationResult verification,
      List<Violation> violations,
      int outcomeHash) {
    trialCount++;
    work += STEP_OVERHEAD_PER_TRIAL + outcome.stepCount();
    violations.stream().skip(1).map(Symptom::of).forEach(secondarySymptoms::add);
    Set<String> reachedRules = new HashSet<>(verification.reachedRules());
    violations.forEach(violation -> reachedRules.add(violation.rule()));
    reachedRules.forEach(rule -> reachedCountByRule.merge(rule, 1L, Long::sum));
    violations.stream()
        .map(violation -> violation.rule())
        .distinct()
        .forEach(rule -> violationCountByRule.merge(rule, 1L, Long::sum));
    if (!violations.isEmpty()) {
      Symptom primary = Symptom.of(violations.get(0));
      countByPrimarySymptom.merge(primary, 1L, Long::sum);
      firstViolations.putIfAbsent(primary, violations.get(0));
      violations.forEach(violation -> primarySymptomByRule.putIfAbsent(violation.rule(), primary));
      retainSchedule(primary, new ViolatingExecution(seed, outcome.switchCount()));
    }
    retainOutcome(31 * outcomeHash + reachedRules.hashCode());
  }

  void setError(TrialError trialError) {
    error = trialError;
  }

  private void retainSchedule(Symptom symptom, ViolatingExecution schedule) {
    List<ViolatingExecution> best = schedules.computeIfAbsent(symptom, unused -> new ArrayList<>());
    best.add(schedule);
    best.sort(Comparator.comparingLong(ViolatingExecution::switchCount));
    best.subList(Math.min(MAX_SCHEDULES_PER_SYMPTOM, best.size()), best.size()).clear();
  }

  private void retainOutcome(int outcomeHash) {
    if (outcomeHashes.size() < MAX_OUTCOME_COUNT) {
      outcomeHashes.add(outcomeHash);
    }
  }
}
