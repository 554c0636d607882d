package dev.poolcheck.contract.rules;

/** A history that shows one symptom of one rule, and its near miss, which violates no rule. */
record SymptomCase(
    String rule, String symptom, Basis basis, String message, HistoryFactory factory) {

  /** Builds both histories, so that their only difference is where {@code isFaulty} is read. */
  interface HistoryFactory {
    HistoryBuilder createHistory(boolean isFaulty);
  }

  VerificationResult verifyHistory(boolean isFaulty) {
    return HistoryVerifier.verifyHistory(factory.createHistory(isFaulty).build());
  }

  @Override
  public String toString() {
    return "%s/%s (%s): %s".formatted(rule, symptom, basis.getLabel(), message);
  }
}
