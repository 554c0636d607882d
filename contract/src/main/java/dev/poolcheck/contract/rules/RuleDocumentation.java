package dev.poolcheck.contract.rules;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The documentation of a rule, for the manual and {@code poolcheck explain}.
 *
 * @param summary the rule in one sentence
 * @param symptoms every symptom that the rule may report
 * @param details how it is checked and what is not a finding, in Markdown
 */
public record RuleDocumentation(
    String name,
    String summary,
    List<SymptomDefinition> symptoms,
    List<String> cert,
    List<Integer> cwe,
    String details) {
  RuleDocumentation(String name, String summary, String details, SymptomDefinition... symptoms) {
    this(name, summary, List.of(symptoms), List.of(), List.of(), details.strip());
  }

  public static RuleDocumentation of(Rule rule) {
    return rule.getDocumentation();
  }

  /** Adds the symptoms of checks that the rule shares with another. */
  RuleDocumentation withSymptoms(List<SymptomDefinition> sharedSymptoms) {
    // The first definition of an id and basis wins, so that the page lists each once.
    Map<String, SymptomDefinition> merged = new LinkedHashMap<>();
    Stream.concat(symptoms.stream(), sharedSymptoms.stream())
        .forEach(
            symptom -> merged.putIfAbsent(symptom.idPattern() + " " + symptom.basis(), symptom));
    return new RuleDocumentation(name, summary, List.copyOf(merged.values()), cert, cwe, details);
  }

  /** Adds the CERT and CWE ids that apply to every violation of the rule, whatever its cause. */
  RuleDocumentation withReferences(List<String> certIds, Integer... cweIds) {
    return new RuleDocumentation(name, summary, symptoms, certIds, List.of(cweIds), details);
  }

  /** Returns the bases declared for {@code symptomId}: none if it is undeclared. */
  public List<Basis> getBases(String symptomId) {
    return symptoms.stream()
        .filter(symptom -> symptom.matchesId(symptomId))
        .map(SymptomDefinition::basis)
        .distinct()
        .toList();
  }

  /** Returns the rule's section of the manual, with its name as a level 2 heading. */
  public String toMarkdown() {
    String references =
        Stream.concat(cert.stream().map(id -> "CERT " + id), cwe.stream().map(id -> "CWE-" + id))
            .collect(Collectors.joining(", "));
    String symptomList =
        symptoms.stream().map(RuleDocumentation::formatSymptom).collect(Collectors.joining());
    return """
        ## %s

        **%s**

        %s

        %s%s"""
        .formatted(
            name,
            summary,
            details,
            symptomList,
            references.isEmpty() ? "" : "\nSee " + references + ".\n");
  }

  private static String formatSymptom(SymptomDefinition symptom) {
    return "- `%s` (%s): %s\n"
        .formatted(symptom.idPattern(), symptom.basis().getLabel(), symptom.description());
  }
}
