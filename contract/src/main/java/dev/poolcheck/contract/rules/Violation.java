package dev.poolcheck.contract.rules;

import java.io.Serializable;

/**
 * One violation of a rule in one trial.
 *
 * @param symptom an id that does not vary between trials. Rules that attribute one symptom to
 *     different causes share its id, so that shrinking can eliminate a false cause.
 * @param basis what forbids the symptom in this trial
 * @param message a description with this trial's names and values
 * @param dependsOnQuiescence whether it relies on the pool being quiescent, so that a pending
 *     timeout in a stress test could invalidate it
 */
public record Violation(
    String rule, String symptom, Basis basis, String message, boolean dependsOnQuiescence)
    implements Serializable {}
