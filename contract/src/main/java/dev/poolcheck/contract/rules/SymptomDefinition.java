package dev.poolcheck.contract.rules;

/**
 * One way to violate a rule. A rule declares an id twice if its basis depends on the violation.
 *
 * @param idPattern a symptom id, or a family of ids with one {@code *} for the part that varies
 * @param description one sentence, in Markdown
 */
public record SymptomDefinition(String idPattern, Basis basis, String description) {
  static SymptomDefinition byJavadoc(String idPattern, String description) {
    return new SymptomDefinition(idPattern, Basis.JAVADOC, description);
  }

  static SymptomDefinition byConvention(String idPattern, String description) {
    return new SymptomDefinition(idPattern, Basis.CONVENTION, description);
  }

  boolean matchesId(String symptomId) {
    int wildcardIndex = idPattern.indexOf('*');
    return wildcardIndex < 0
        ? idPattern.equals(symptomId)
        : symptomId.startsWith(idPattern.substring(0, wildcardIndex))
            && symptomId.substring(wildcardIndex).endsWith(idPattern.substring(wildcardIndex + 1));
  }
}
