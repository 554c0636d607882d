package dev.poolcheck.stress.runner;

import dev.poolcheck.contract.load.SubjectSpec;
import dev.poolcheck.contract.scenario.NamedScenarios;
import java.io.Serializable;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * A subject and the scenarios to sample on it.
 *
 * @param minSampleCount the samples to take before any job exceeds its own minimum, even if that
 *     takes up to twice the budget
 * @param share the job's weight when the remaining budget is divided; with 0, the job ends at
 *     {@code minSampleCount}
 * @param maxViolationCount the job ends once this many samples have violated one of {@code rules}
 * @param rules the rules that count toward {@code maxViolationCount}; empty means all
 */
public record Job(
    SubjectSpec subject,
    Scenarios scenarios,
    int minSampleCount,
    double share,
    int maxViolationCount,
    Set<String> rules)
    implements Serializable {

  /** The source of a job's scenarios. */
  public sealed interface Scenarios extends Serializable {}

  /** One scenario for every sample. */
  public record Fixed(String text) implements Scenarios {}

  /** The named scenarios in order, from the one at {@code firstIndex}. */
  public record Named(int firstIndex, int samplesPerScenario) implements Scenarios {}

  /** Alternates named and generated scenarios, with a few samples of each. */
  public record Generated(long seed) implements Scenarios {}

  public Job {
    if (minSampleCount < 1 || maxViolationCount < 1 || !(share >= 0) || Double.isInfinite(share)) {
      throw new IllegalArgumentException(
          "minSampleCount and maxViolationCount must be >= 1, and share finite and >= 0:"
              + " minSampleCount=%d, maxViolationCount=%d, share=%s"
                  .formatted(minSampleCount, maxViolationCount, share));
    }
    rules = Set.copyOf(rules);
  }

  /** Samples one scenario at least 30 times, and stops at the third violation of any rule. */
  public static Job of(SubjectSpec subject, String scenario) {
    return new Job(subject, new Fixed(scenario), 30, 1, 3, Set.of());
  }

  /** Samples named and generated scenarios until the budget is spent. */
  public static Job ofSearch(SubjectSpec subject, long seed) {
    return new Job(subject, new Generated(seed), 1, 1, Integer.MAX_VALUE, Set.of());
  }

  /**
   * Returns {@code jobCount} jobs that together take {@code samplesPerScenario} of each named
   * scenario.
   */
  public static List<Job> ofNamedScenarios(
      SubjectSpec subject, int jobCount, int samplesPerScenario) {
    int scenariosPerJob = (NamedScenarios.getScenariosByName().size() + jobCount - 1) / jobCount;
    return IntStream.range(0, jobCount)
        .mapToObj(index -> new Named(index * scenariosPerJob, samplesPerScenario))
        .map(
            named ->
                new Job(
                    subject,
                    named,
                    scenariosPerJob * samplesPerScenario,
                    0,
                    Integer.MAX_VALUE,
                    Set.of()))
        .toList();
  }

  public Job withMinSampleCount(int sampleCount) {
    return new Job(subject, scenarios, sampleCount, share, maxViolationCount, rules);
  }

  public Job withShare(double weight) {
    return new Job(subject, scenarios, minSampleCount, weight, maxViolationCount, rules);
  }

  /** Returns a copy that stops once {@code violationCount} samples have violated {@code rule}. */
  public Job stoppingAfter(int violationCount, String rule) {
    return new Job(subject, scenarios, minSampleCount, share, violationCount, Set.of(rule));
  }
}
