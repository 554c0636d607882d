package dev.poolcheck.audit.report.view;

import dev.poolcheck.audit.results.Diagnosis;
import dev.poolcheck.contract.rules.Basis;
import dev.poolcheck.contract.rules.Rule;
import dev.poolcheck.contract.rules.RuleDocumentation;
import dev.poolcheck.contract.rules.RuleRegistry;
import dev.poolcheck.contract.rules.SymptomDefinition;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The template model of one rule.
 *
 * @param statement one sentence, in Markdown
 * @param symptoms empty for a component check
 */
public record RuleView(
    String name,
    String statement,
    List<SymptomDefinition> symptoms,
    List<String> cert,
    List<Integer> cwe) {

  /** Accepts an unknown {@code name}, because results may come from another release. */
  public static RuleView ofRule(String name) {
    return RuleRegistry.findByName(name)
        .map(RuleDocumentation::of)
        .map(
            documentation ->
                new RuleView(
                    name,
                    documentation.summary(),
                    documentation.symptoms(),
                    documentation.cert(),
                    documentation.cwe()))
        .orElseGet(
            () -> createUndocumented(name, "This release of poolcheck has no page for the rule."));
  }

  /** Returns the view of a pool component that is checked against a sequential specification. */
  public static RuleView ofComponent(String name) {
    return createUndocumented(
        name,
        "This component of the pool matches its sequential specification, however its calls overlap.");
  }

  private static RuleView createUndocumented(String name, String statement) {
    return new RuleView(name, statement, List.of(), List.of(), List.of());
  }

  /** Returns a view of each distinct name in registry order, with unknown names last. */
  public static List<RuleView> listInRegistryOrder(Stream<String> names) {
    List<String> order = RuleRegistry.getAllRules().stream().map(Rule::getName).toList();
    return names
        .distinct()
        .sorted(
            Comparator.comparingInt(
                name -> order.contains(name) ? order.indexOf(name) : order.size()))
        .map(RuleView::ofRule)
        .toList();
  }

  /** Returns the id patterns of the symptoms with the basis {@code basisId}. */
  public List<String> getSymptomIds(String basisId) {
    return symptoms.stream()
        .filter(symptom -> symptom.basis().getId().equals(basisId))
        .map(SymptomDefinition::idPattern)
        .toList();
  }

  /** Returns the recorded basis, or else the declared one if the symptom has exactly one. */
  public Optional<Basis> findBasis(Diagnosis diagnosis) {
    if (diagnosis.basis() != null) {
      return Basis.findById(diagnosis.basis());
    }
    return RuleRegistry.findByName(name)
        .map(rule -> RuleDocumentation.of(rule).getBases(diagnosis.symptom()))
        .filter(bases -> bases.size() == 1)
        .map(bases -> bases.get(0));
  }

  public List<String> getReferences() {
    return formatReferences(cert, cwe);
  }

  public static List<String> formatReferences(List<String> cert, List<Integer> cwe) {
    return Stream.concat(cert.stream().map(id -> "CERT " + id), cwe.stream().map(id -> "CWE-" + id))
        .toList();
  }
}
