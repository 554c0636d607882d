package dev.poolcheck.audit.results;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One bug in one subject, with its counterexample.
 *
 * @param subject the subject's name, as in its checks
 * @param rule the primary violated rule; for a component check, the component's name
 * @param file the path of its file, relative to {@code results.json}: see {@link #toFileName}
 * @param flaw the id of the catalogued flaw that it shows
 * @param realThreads absent if it was not stress tested
 */
public record Finding(
    String subject,
    String rule,
    String file,
    Engine engine,
    @Nullable String flaw,
    @Nullable VariantRole role,
    Recipe recipe,
    Diagnosis diagnosis,
    Counterexample witness,
    @Nullable StressCounts realThreads) {

  public Finding {
    // Reports link to this path and write next to it, so it must stay in the output directory.
    if (!file.matches("findings/[A-Za-z0-9][A-Za-z0-9._-]*\\.json")) {
      throw new IllegalArgumentException("a finding's file must be findings/NAME.json: " + file);
    }
  }

  /**
   * Returns the {@link #file} for a {@code name} that is unique in its run, such as a flaw's id.
   */
  public static String toFileName(String name) {
    String words = name.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", " ").strip();
    return "findings/" + words.replace(' ', '-') + ".json";
  }

  /** Returns true if shrinking did not finish, so that the signature may have extra features. */
  public boolean hasProvisionalSignature() {
    return Boolean.TRUE.equals(witness.unshrunk());
  }

  /** Returns true if its counterexample violates {@code ruleName}, as the primary rule or not. */
  public boolean violates(String ruleName) {
    return rule.equals(ruleName) || diagnosis.alsoBroken().contains(ruleName);
  }

  public Finding withFile(String newFile) {
    return new Finding(
        subject, rule, newFile, engine, flaw, role, recipe, diagnosis, witness, realThreads);
  }

  public Finding withRealThreads(StressCounts stressCounts) {
    return new Finding(
        subject, rule, file, engine, flaw, role, recipe, diagnosis, witness, stressCounts);
  }

  /**
   * The bug occurred in {@code violations} of {@code trials} stress trials; with 0 violations it is
   * "model only". {@code trials} is 0 if no sample reached the rule.
   */
  public record StressCounts(long violations, long trials) {}
}
