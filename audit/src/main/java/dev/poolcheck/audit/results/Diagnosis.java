package dev.poolcheck.audit.results;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The description and identity of a violation.
 *
 * @param symptom the id of the kind of violation, which is independent of the trial
 * @param message a sentence that describes the violation in this trial
 * @param signature equal for two findings of the same bug, whatever the seed
 * @param alsoBroken the other rules that this trial violated
 * @param excusingTraits the traits that would each make this deliberate
 * @param inheritedFlaw the id of the JDK's catalogued flaw, if the subject merely inherits it
 * @param basis {@code javadoc} or {@code convention}: what forbids the symptom. Absent if no rule
 *     declares the symptom, and in the files of releases that did not record it
 */
public record Diagnosis(
    String symptom,
    String message,
    String signature,
    List<String> alsoBroken,
    List<String> excusingTraits,
    @Nullable String inheritedFlaw,
    @Nullable String basis)
    implements Serializable {
  /** Begins the signature of a bug that the subject inherits from the JDK. */
  public static final String INHERITED_PREFIX = "inherited/";

  public Diagnosis {
    alsoBroken = List.copyOf(alsoBroken);
    excusingTraits = List.copyOf(excusingTraits);
  }

  /** For a symptom that no rule declares, such as the outcome of a written test. */
  public Diagnosis(
      String symptom,
      String message,
      String signature,
      List<String> alsoBroken,
      List<String> excusingTraits,
      @Nullable String inheritedFlaw) {
    this(symptom, message, signature, alsoBroken, excusingTraits, inheritedFlaw, null);
  }

  /**
   * Replaces the signature with {@code inherited/FLAW}, which covers every symptom of that JDK bug
   * and no bug of the subject. A null {@code flaw} keeps the signature.
   */
  public Diagnosis withInheritedFlaw(@Nullable String flaw) {
    String newSignature = flaw == null ? signature : INHERITED_PREFIX + flaw;
    return new Diagnosis(symptom, message, newSignature, alsoBroken, excusingTraits, flaw, basis);
  }
}
