package dev.poolcheck.stress.runner;

import dev.poolcheck.contract.rules.Basis;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The result of one {@link Job}. */
public sealed interface JobResult {
  /**
   * At least one sample was verified.
   *
   * @param sampleCount the number of verified samples
   * @param inconclusiveSamples null if every suspected violation was confirmed
   * @param rules the counts by rule name; a rule that no sample reached is absent
   * @param skipReasons by rule name, why the rule does not apply; only a search job has any
   * @param abortReason why the subject forced the job to end early, or null
   */
  record Sampled(
      long sampleCount,
      @Nullable InconclusiveSamples inconclusiveSamples,
      Map<String, RuleCount> rules,
      Map<String, String> skipReasons,
      @Nullable String abortReason)
      implements JobResult {
    public RuleCount getRuleCount(String name) {
      return rules.getOrDefault(name, new RuleCount(0, 0, List.of()));
    }
  }

  /** Every sample was inconclusive, as with a long timeout inside the pool. This is not a pass. */
  record Undecided(InconclusiveSamples inconclusiveSamples) implements JobResult {}

  /**
   * Suspected violations of {@code rules} in samples whose quiescence was not confirmed.
   *
   * @param sampleCount the number of samples that were undecided for this reason
   */
  record InconclusiveSamples(long sampleCount, Set<String> rules, String reason) {}

  /** jcstress crashed, timed out or took no sample, or the subject could not be run. */
  record Failed(String reason) implements JobResult {}

  /**
   * The sample counts of one rule.
   *
   * @param reachedCount the samples that met the rule's precondition
   * @param violationCount the reached samples that violated the rule
   * @param symptoms the violations by symptom, the most frequent first
   */
  record RuleCount(long reachedCount, long violationCount, List<SymptomSummary> symptoms) {}

  /**
   * The violations of one rule that have the same symptom.
   *
   * @param sampleCount the number of samples with this symptom
   * @param scenario the smallest scenario with this symptom, with its keep-alive unscaled
   * @param message the violation message of one sample of {@code scenario}
   * @param excusingTraits the names of the traits that would permit the behavior
   */
  record SymptomSummary(
      String symptom,
      Basis basis,
      long sampleCount,
      String scenario,
      String message,
      List<String> excusingTraits) {}
}
