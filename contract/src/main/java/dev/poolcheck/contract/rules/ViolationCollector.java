package dev.poolcheck.contract.rules;

import dev.poolcheck.contract.history.ThreadSnapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Collects one rule's violations in one history, and whether the history reached the rule. */
final class ViolationCollector {
  private final RuleDocumentation documentation;
  private final List<Violation> violations = new ArrayList<>(0);
  private boolean isReached;
  private long lastViolatingSnapshotTime;

  ViolationCollector(RuleDocumentation documentation) {
    this.documentation = documentation;
  }

  /** Marks the rule as reached, and reports {@code symptom} unless {@code isSatisfied}. */
  void checkCondition(boolean isSatisfied, String symptom, Supplier<String> message) {
    checkCondition(isSatisfied, symptom, null, message);
  }

  /** The same; {@code basis} may be null if the rule declares only one for {@code symptom}. */
  void checkCondition(
      boolean isSatisfied, String symptom, @Nullable Basis basis, Supplier<String> message) {
    isReached = true;
    if (!isSatisfied) {
      addViolation(
          new Violation(
              documentation.name(), symptom, resolveBasis(symptom, basis), message.get(), false));
    }
  }

  /** As {@link #checkCondition}, for a violation that relies on quiescence at {@code snapshot}. */
  void checkAtSnapshot(
      ThreadSnapshot snapshot, boolean isSatisfied, String symptom, Supplier<String> message) {
    checkAtSnapshot(snapshot, isSatisfied, symptom, null, message);
  }

  /** The same; {@code basis} may be null if the rule declares only one for {@code symptom}. */
  void checkAtSnapshot(
      ThreadSnapshot snapshot,
      boolean isSatisfied,
      String symptom,
      @Nullable Basis basis,
      Supplier<String> message) {
    if (snapshot.truncated() && !isSatisfied) {
      return; // The engine truncated the wait.
    }
    isReached = true;
    if (!isSatisfied) {
      addViolation(
          new Violation(
              documentation.name(), symptom, resolveBasis(symptom, basis), message.get(), true));
      lastViolatingSnapshotTime = Math.max(lastViolatingSnapshotTime, snapshot.time());
    }
  }

  private Basis resolveBasis(String symptom, @Nullable Basis basis) {
    List<Basis> declaredBases = documentation.getBases(symptom);
    if (basis == null ? declaredBases.size() != 1 : !declaredBases.contains(basis)) {
      throw new IllegalStateException(
          "A violation must match one declared symptom: rule=%s, symptom=%s, basis=%s, declaredBases=%s"
              .formatted(documentation.name(), symptom, basis, declaredBases));
    }
    return basis == null ? declaredBases.get(0) : basis;
  }

  /** Keeps one violation for each symptom: the first that the Javadoc forbids, else the first. */
  private void addViolation(Violation violation) {
    for (int index = 0; index < violations.size(); index++) {
      Violation existing = violations.get(index);
      if (existing.symptom().equals(violation.symptom())) {
        if (existing.basis() == Basis.CONVENTION && violation.basis() == Basis.JAVADOC) {
          violations.set(index, violation);
        }
        return;
      }
    }
    violations.add(violation);
  }

  boolean isReached() {
    return isReached;
  }

  List<Violation> getViolations() {
    return violations;
  }

  boolean dependsOnSnapshot(ThreadSnapshot snapshot) {
    return lastViolatingSnapshotTime == snapshot.time();
  }
}
