package dev.poolcheck.audit.engines;

import dev.poolcheck.audit.results.Counterexample;
import dev.poolcheck.audit.results.Diagnosis;
import dev.poolcheck.audit.results.Finding;
import dev.poolcheck.audit.results.Recipe;
import dev.poolcheck.audit.run.CheckKey;
import dev.poolcheck.audit.run.RuleCounts;
import dev.poolcheck.contract.scenario.Scenario;
import dev.poolcheck.contract.search.BugSignature;
import dev.poolcheck.stress.runner.JobResult;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Converts the result of one jcstress job to rule counts and findings. */
public record StressResultAdapter(JobResult result) {
  public RuleCounts getCounts(String rule) {
    return result instanceof JobResult.Sampled sampled
        ? new RuleCounts(
            sampled.sampleCount(),
            sampled.getRuleCount(rule).reachedCount(),
            sampled.getRuleCount(rule).violationCount())
        : RuleCounts.NONE;
  }

  /** Returns the number of samples that left no suspected violation of {@code rules} undecided. */
  public long countDecidedSamples(Set<String> rules) {
    long decidedCount = result instanceof JobResult.Sampled sampled ? sampled.sampleCount() : 0;
    return decidedCount
        + findInconclusiveSamples()
            .filter(samples -> Collections.disjoint(samples.rules(), rules))
            .map(JobResult.InconclusiveSamples::sampleCount)
            .orElse(0L);
  }

  /** Returns the reason why the job failed or ended early, if it did. */
  public Optional<String> findFailure() {
    if (result instanceof JobResult.Sampled sampled) {
      return Optional.ofNullable(sampled.abortReason());
    }
    return result instanceof JobResult.Failed failed
        ? Optional.of(failed.reason())
        : Optional.empty();
  }

  /** Returns the reason why the absence of violations is no evidence, if there is one. */
  public Optional<String> findInconclusiveReason() {
    return result instanceof JobResult.Undecided undecided
        ? Optional.of(undecided.inconclusiveSamples().reason())
        : findFailure();
  }

  /** Returns a description of an unconfirmed violation of {@code rule}, which rules out "held". */
  public Optional<String> findUnconfirmedViolation(String rule) {
    return findInconclusiveSamples()
        .filter(samples -> samples.rules().contains(rule))
        .map(samples -> "a sample appeared to violate it, but " + samples.reason());
  }

  private Optional<JobResult.InconclusiveSamples> findInconclusiveSamples() {
    if (result instanceof JobResult.Undecided undecided) {
      return Optional.of(undecided.inconclusiveSamples());
    }
    return result instanceof JobResult.Sampled sampled
        ? Optional.ofNullable(sampled.inconclusiveSamples())
        : Optional.empty();
  }

  public Optional<String> findSkipReason(String rule) {
    return result instanceof JobResult.Sampled sampled
        ? Optional.ofNullable(sampled.skipReasons().get(rule))
        : Optional.empty();
  }

  /**
   * Returns the counts for one {@code symptom} of {@code rule}; empty if no sample was verified.
   */
  public Optional<Finding.StressCounts> getStressCounts(String rule, String symptom) {
    long violationCount =
        getSymptomSummaries(rule).stream()
            .filter(summary -> summary.symptom().equals(symptom))
            .mapToLong(JobResult.SymptomSummary::sampleCount)
            .sum();
    // Some rules are reached only under the explorer, and "0 of N" would suggest a rare race.
    boolean isReached = getCounts(rule).reachedCount() > 0;
    return getStressCounts(rule)
        .map(
            stressCounts ->
                new Finding.StressCounts(violationCount, isReached ? stressCounts.trials() : 0));
  }

  /** Returns the counts for all symptoms of {@code rule}; empty if no sample was verified. */
  public Optional<Finding.StressCounts> getStressCounts(String rule) {
    RuleCounts counts = getCounts(rule);
    return counts.trialCount() == 0
        ? Optional.empty()
        : Optional.of(new Finding.StressCounts(counts.violationCount(), counts.trialCount()));
  }

  /** Returns a summary of each symptom of {@code rule}, the most frequent first. */
  public List<JobResult.SymptomSummary> getSymptomSummaries(String rule) {
    return result instanceof JobResult.Sampled sampled
        ? sampled.getRuleCount(rule).symptoms()
        : List.of();
  }

  public Finding createFinding(
      CheckKey checkKey,
      String name,
      Recipe recipe,
      String rule,
      JobResult.SymptomSummary summary) {
    return createUncountedFinding(checkKey, name, recipe, rule, summary)
        .withRealThreads(
            new Finding.StressCounts(summary.sampleCount(), getCounts(rule).trialCount()));
  }

  /** Returns a finding without stress counts, for a job that is still running. */
  public static Finding createUncountedFinding(
      CheckKey checkKey,
      String name,
      Recipe recipe,
      String rule,
      JobResult.SymptomSummary summary) {
    String signature =
        BugSignature.of(rule, summary.symptom(), Scenario.parse(summary.scenario())).toText();
    var diagnosis =
        new Diagnosis(
            summary.symptom(),
            summary.message(),
            signature,
            List.of(),
            summary.excusingTraits(),
            null,
            summary.basis().getId());
    return checkKey.createFinding(
        name, rule, recipe, diagnosis, Counterexample.ofRealThreads(summary.scenario()));
  }
}
