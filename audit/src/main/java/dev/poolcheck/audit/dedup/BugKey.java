package dev.poolcheck.audit.dedup;

import dev.poolcheck.audit.results.Diagnosis;
import dev.poolcheck.audit.results.Engine;
import dev.poolcheck.audit.results.Finding;
import dev.poolcheck.contract.scenario.Scenario;
import dev.poolcheck.contract.search.BugSignature;
import java.util.Set;

/**
 * The part of a violation that identifies its bug.
 *
 * @param name the finding's signature as reports print it; one name covers every symptom of an
 *     inherited bug
 * @param signature the rule, the symptom and the features of the scenario
 * @param scenarioCost the size of the scenario, in which a complex operation counts more than once
 */
public record BugKey(String name, BugSignature signature, int scenarioCost, Precision precision) {
  /** How far the scenario's features can be trusted to be necessary, the least first. */
  public enum Precision {
    /** Seen on real threads, which cannot shrink. */
    SAMPLED,
    /** Seen by the explorer, and not shrunk yet. */
    UNSHRUNK,
    SHRUNK
  }

  public static BugKey of(String rule, String symptom, Scenario scenario, Precision precision) {
    BugSignature signature = BugSignature.of(rule, symptom, scenario);
    int cost =
        scenario.getOperations().stream()
            .mapToInt(step -> 1 + step.getSimplerOperations().size())
            .sum();
    return new BugKey(signature.toText(), signature, cost, precision);
  }

  /** A catalog run chooses its scenarios, so its findings are compared by name alone. */
  public static BugKey of(Finding finding) {
    Diagnosis diagnosis = finding.diagnosis();
    String scenario = finding.witness().scenario();
    if (scenario == null || finding.role() != null) {
      var signature = new BugSignature(finding.rule(), diagnosis.symptom(), Set.of());
      return new BugKey(diagnosis.signature(), signature, 0, Precision.SHRUNK);
    }
    Precision precision =
        finding.engine() == Engine.JCSTRESS
            ? Precision.SAMPLED
            : finding.hasProvisionalSignature() ? Precision.UNSHRUNK : Precision.SHRUNK;
    return of(finding.rule(), diagnosis.symptom(), Scenario.parse(scenario), precision)
        .withName(diagnosis.signature());
  }

  public boolean isInherited() {
    return name.startsWith(Diagnosis.INHERITED_PREFIX);
  }

  public BugKey withName(String otherName) {
    return new BugKey(otherName, signature, scenarioCost, precision);
  }

  /**
   * Returns true if a finding with this key makes one with the key {@code other} redundant.
   *
   * <p>A shrunk scenario has only necessary features, so its name identifies its bug. Any other
   * scenario may have unnecessary ones, so each bug with its symptom and a subset of its features
   * may be its cause. Only shrinking can then show that it is a second bug.
   */
  public boolean covers(BugKey other) {
    int precisionOrder = precision.compareTo(other.precision);
    if (precisionOrder < 0) {
      return false;
    }
    if (other.precision == Precision.SHRUNK) {
      return name.equals(other.name) && scenarioCost <= other.scenarioCost;
    }
    Set<String> features = signature.features();
    Set<String> otherFeatures = other.signature.features();
    return signature.symptom().equals(other.signature.symptom())
        && otherFeatures.containsAll(features)
        && (precisionOrder > 0
            || !features.equals(otherFeatures)
            || scenarioCost <= other.scenarioCost);
  }
}
