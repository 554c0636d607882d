package dev.poolcheck.audit.explore;

import dev.poolcheck.contract.rules.VerificationResult;
import dev.poolcheck.contract.rules.Violation;
import dev.poolcheck.contract.scenario.Scenario;
import java.io.Serializable;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Selects the violations of {@code rules} in {@code scenario}.
 *
 * @param symptom if not null, a trial fails only if this is its primary symptom
 */
public record SearchQuery(String scenario, Set<String> rules, @Nullable String symptom)
    implements Serializable {
  public SearchQuery {
    rules = Set.copyOf(rules);
  }

  public static SearchQuery of(Scenario scenario, Set<String> rules) {
    return new SearchQuery(scenario.toText(), rules, null);
  }

  /** Returns the matching violations, the primary one first. */
  List<Violation> selectViolations(VerificationResult verification) {
    List<Violation> found =
        verification.violations().stream().filter(v -> rules.contains(v.rule())).toList();
    boolean isMatch = symptom == null || found.isEmpty() || found.get(0).symptom().equals(symptom);
    return isMatch ? found : List.of();
  }
}
