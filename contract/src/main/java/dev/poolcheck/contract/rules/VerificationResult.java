package dev.poolcheck.contract.rules;

import java.util.List;
import java.util.Set;

/**
 * The verifier's result for one trial.
 *
 * @param violations at most one for each rule and symptom, the primary one first
 * @param reachedRules the rules whose precondition occurred, whether violated or satisfied
 */
public record VerificationResult(List<Violation> violations, Set<String> reachedRules) {
  public boolean violatesRule(String rule) {
    return violations.stream().anyMatch(violation -> violation.rule().equals(rule));
  }
}
