package dev.poolcheck.stress.runner;

import static java.util.Comparator.comparingLong;

import dev.poolcheck.stress.runner.JobResult.RuleCount;
import dev.poolcheck.stress.runner.JobResult.SymptomSummary;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;

/** Aggregates the sample outcomes of one job into a {@link JobResult}. */
final class SampleAggregator {
  private final Function<String, ViolationSample> violationByKey;
  private final Map<String, Long> reachedCountByRule = new HashMap<>();
  private final Map<String, Long> violationCountByRule = new HashMap<>();
  private final Map<ViolationSample, Long> sampleCountBySymptom = new HashMap<>();
  private final Set<String> suspectedRules = new TreeSet<>();
  private long verifiedCount;
  private long undecidedCount;

  SampleAggregator(Function<String, ViolationSample> violationByKey) {
    this.violationByKey = violationByKey;
  }

  void addOutcome(SampleOutcome sample, long sampleCount) {
    suspectedRules.addAll(sample.suspectedRules());
    if (sample.kind() == SampleOutcome.Kind.UNDECIDED) {
      undecidedCount += sampleCount;
      return;
    }
    verifiedCount += sampleCount;
    sample.reachedRules().forEach(rule -> reachedCountByRule.merge(rule, sampleCount, Long::sum));
    List<ViolationSample> violations = sample.violationKeys().stream().map(violationByKey).toList();
    violations.forEach(violation -> sampleCountBySymptom.merge(violation, sampleCount, Long::sum));
    violations.stream()
        .map(ViolationSample::rule)
        .distinct()
        .forEach(rule -> violationCountByRule.merge(rule, sampleCount, Long::sum));
  }

  JobResult createResult(JobDiagnostics diagnostics) {
    if (diagnostics.failure() != null && violationCountByRule.isEmpty()) {
      return new JobResult.Failed(diagnostics.failure());
    }
    JobResult.InconclusiveSamples inconclusiveSamples =
        diagnostics.inconclusiveReason() == null
            ? null
            : new JobResult.InconclusiveSamples(
                undecidedCount, Set.copyOf(suspectedRules), diagnostics.inconclusiveReason());
    if (verifiedCount == 0) {
      return inconclusiveSamples == null
          ? new JobResult.Failed("no sample was taken within twice the budget")
          : new JobResult.Undecided(inconclusiveSamples);
    }
    Map<String, RuleCount> rules = new TreeMap<>();
    reachedCountByRule.forEach(
        (rule, sampleCount) ->
            rules.put(
                rule,
                new RuleCount(
                    sampleCount,
                    violationCountByRule.getOrDefault(rule, 0L),
                    summarizeSymptoms(rule))));
    // A later failure does not invalidate an observed violation.
    String abortReason =
        diagnostics.failure() != null ? diagnostics.failure() : diagnostics.abortReason();
    return new JobResult.Sampled(
        verifiedCount,
        inconclusiveSamples,
        Collections.unmodifiableMap(rules),
        diagnostics.skipReasons(),
        abortReason);
  }

  private List<SymptomSummary> summarizeSymptoms(String rule) {
    return sampleCountBySymptom.entrySet().stream()
        .filter(entry -> entry.getKey().rule().equals(rule))
        .map(entry -> entry.getKey().toSummary(entry.getValue()))
        .sorted(
            comparingLong(SymptomSummary::sampleCount)
                .reversed()
                .thenComparing(SymptomSummary::symptom))
        .toList();
  }
}
