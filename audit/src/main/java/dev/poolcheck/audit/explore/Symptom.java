package dev.poolcheck.audit.explore;

import dev.poolcheck.contract.rules.Violation;
import dev.poolcheck.contract.scenario.Scenario;
import dev.poolcheck.contract.search.BugSignature;
import java.io.Serializable;

/** One kind of violation of one rule. */
public record Symptom(String rule, String name) implements Serializable {
  static Symptom of(Violation violation) {
    return new Symptom(violation.rule(), violation.symptom());
  }

  public BugSignature toSignature(Scenario smallest) {
    return BugSignature.of(rule, name, smallest);
  }
}
