package dev.poolcheck.contract.rules;

import dev.poolcheck.Trait;
import dev.poolcheck.contract.history.History;
import dev.poolcheck.contract.history.ThreadSnapshot;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A pure function from a history to its violations, independent of any pool or engine. */
public final class HistoryVerifier {
  private HistoryVerifier() {}

  public static VerificationResult verifyHistory(History history) {
    return verifyHistory(new HistoryAnalysis(history, history.getTraits()));
  }

  /** Returns true if a violation relies on the pool being quiescent at the last snapshot. */
  public static boolean hasViolationAtLastSnapshot(History history) {
    HistoryAnalysis analysis = new HistoryAnalysis(history, history.getTraits());
    ThreadSnapshot lastSnapshot = history.getSnapshots().get(history.getSnapshots().size() - 1);
    return RuleRegistry.getAllRules().stream()
        .anyMatch(rule -> verifyRule(rule, analysis).dependsOnSnapshot(lastSnapshot));
  }

  /** Returns each trait under which {@code history} would satisfy the rule of {@code violation}. */
  public static Set<Trait> findExcusingTraits(History history, Violation violation) {
    Set<Trait> excusingTraits = EnumSet.noneOf(Trait.class);
    for (Trait trait : Trait.values()) {
      Set<Trait> declaredTraits = EnumSet.of(trait);
      declaredTraits.addAll(history.getTraits());
      if (!verifyHistory(new HistoryAnalysis(history, declaredTraits))
          .violatesRule(violation.rule())) {
        excusingTraits.add(trait);
      }
    }
    return excusingTraits;
  }

  private static VerificationResult verifyHistory(HistoryAnalysis analysis) {
    List<Violation> violations = new ArrayList<>();
    Set<String> reachedRules = new HashSet<>();
    for (Rule rule : RuleRegistry.getAllRules()) {
      ViolationCollector collector = verifyRule(rule, analysis);
      violations.addAll(collector.getViolations());
      if (collector.isReached()) {
        reachedRules.add(rule.getName());
      }
    }
    return new VerificationResult(violations, reachedRules);
  }

  private static ViolationCollector verifyRule(Rule rule, HistoryAnalysis analysis) {
    ViolationCollector collector = new ViolationCollector(rule.getDocumentation());
    if (rule.getRequiredSettings().stream().allMatch(analysis.getHistory()::readsSetting)) {
      rule.verifyHistory(analysis, collector);
    }
    return collector;
  }
}
