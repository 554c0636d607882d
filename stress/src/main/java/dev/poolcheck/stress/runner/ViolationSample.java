package dev.poolcheck.stress.runner;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.poolcheck.contract.rules.Basis;
import dev.poolcheck.contract.scenario.Scenario;
import dev.poolcheck.contract.search.BugSignature;
import java.io.Serializable;
import java.util.List;
import java.util.UUID;

/**
 * The details of one violation, which represents all of its job's violations with the same rule,
 * symptom and signature features. A violation with other features may be another bug.
 *
 * @param jobIndex the index of the job in the launch
 * @param maskingRules the rules of the violations that precede this one in its trial; empty if it
 *     is the primary violation
 */
public record ViolationSample(
    int jobIndex,
    String rule,
    String symptom,
    Basis basis,
    String scenario,
    int scenarioSize,
    String message,
    List<String> excusingTraits,
    List<String> maskingRules)
    implements Serializable {

  /** Returns the summary of this symptom, which {@code sampleCount} samples had. */
  public JobResult.SymptomSummary toSummary(long sampleCount) {
    return new JobResult.SymptomSummary(
        symptom, basis, sampleCount, scenario, message, excusingTraits);
  }

  /** Returns a key that is a valid file name for any text in {@code symptom}. */
  String getKey() {
    String signature = BugSignature.of(rule, symptom, Scenario.parse(scenario)).toText();
    return UUID.nameUUIDFromBytes((jobIndex + " " + signature).getBytes(UTF_8)).toString();
  }

  /** Prefers a primary violation, which may be a separate bug, and then the smaller scenario. */
  boolean isBetterThan(ViolationSample other) {
    return maskingRules.isEmpty() == other.maskingRules.isEmpty()
        ? scenarioSize < other.scenarioSize
        : maskingRules.isEmpty();
  }
}
