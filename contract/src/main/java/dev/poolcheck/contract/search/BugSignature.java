package dev.poolcheck.contract.search;

import dev.poolcheck.Rejection;
import dev.poolcheck.contract.scenario.Scenario;
import java.io.Serializable;
import java.util.Collections;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;

/**
 * The identity of a bug: its rule, its symptom and the features of its shrunk scenario. It contains
 * no seed or line number, so it is stable across runs.
 */
public record BugSignature(String rule, String symptom, Set<String> features)
    implements Serializable {
  private static final Set<String> COMMON_FEATURES = Set.of("shutdown", "time");

  public BugSignature {
    features = Collections.unmodifiableSet(new TreeSet<>(features));
  }

  public static BugSignature of(String rule, String symptom, Scenario shrunkScenario) {
    return new BugSignature(rule, symptom, getFeatures(shrunkScenario));
  }

  /**
   * Returns true if this signature has a feature that most scenarios lack, and {@code
   * otherFeatures} contains all its features.
   */
  public boolean isTriggeredBy(Set<String> otherFeatures) {
    return !COMMON_FEATURES.containsAll(features) && otherFeatures.containsAll(features);
  }

  public String toText() {
    return rule + "/" + symptom + (features.isEmpty() ? "" : "/" + String.join("+", features));
  }

  private static Set<String> getFeatures(Scenario scenario) {
    Set<String> features = new HashSet<>();
    scenario
        .getOperations()
        .forEach(operation -> features.addAll(operation.getSignatureFeatures()));
    if (scenario.settings().rejection() != Rejection.THROW) {
      features.add(
          scenario.settings().rejection().name().toLowerCase(Locale.ROOT).replace('_', '-'));
    }
    return features;
  }
}
