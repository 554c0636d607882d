package dev.poolcheck.audit.run;

import dev.poolcheck.audit.results.CheckResult;
import dev.poolcheck.audit.results.Counterexample;
import dev.poolcheck.audit.results.Diagnosis;
import dev.poolcheck.audit.results.Engine;
import dev.poolcheck.audit.results.Finding;
import dev.poolcheck.audit.results.Recipe;
import dev.poolcheck.audit.results.VariantRole;
import dev.poolcheck.audit.results.Verdict;
import org.jspecify.annotations.Nullable;

/**
 * The fields that identify one engine's checks and findings on one subject. See {@link
 * CheckResult}.
 */
public record CheckKey(
    String subject,
    Engine engine,
    @Nullable String flaw,
    @Nullable VariantRole role,
    @Nullable String scenario,
    @Nullable String test) {

  /** Returns a key for an audit, which has no flaw or role. */
  public static CheckKey of(String subject, Engine engine) {
    return new CheckKey(subject, engine, null, null, null, null);
  }

  public CheckKey withScenario(String name) {
    return new CheckKey(subject, engine, flaw, role, name, test);
  }

  public CheckKey withTest(String name) {
    return new CheckKey(subject, engine, flaw, role, scenario, name);
  }

  /**
   * Returns a check of {@code rule} with the verdict that {@code counts} support.
   *
   * @param failure if not null, the reason why the absence of violations is inconclusive
   */
  public CheckResult createCheck(String rule, RuleCounts counts, @Nullable String failure) {
    if (counts.getVerdict() == Verdict.VIOLATED) {
      return createCheck(rule, Verdict.VIOLATED, counts, null);
    }
    if (failure != null) {
      return createCheck(
          rule, Verdict.INCONCLUSIVE, counts, failure.lines().findFirst().orElse(failure));
    }
    String unreachedReason =
        counts.trialCount() == 0 ? "no trial ran" : "no trial reached its precondition";
    return createCheck(
        rule, counts.getVerdict(), counts, counts.reachedCount() == 0 ? unreachedReason : null);
  }

  public CheckResult createSkippedCheck(String rule, String reason) {
    return createCheck(rule, Verdict.SKIPPED, RuleCounts.NONE, reason);
  }

  /** Returns a finding whose file is named after {@code name}, which must be unique in its run. */
  public Finding createFinding(
      String name, String rule, Recipe recipe, Diagnosis diagnosis, Counterexample counterexample) {
    return new Finding(
        subject,
        rule,
        Finding.toFileName(name),
        engine,
        flaw,
        role,
        recipe,
        diagnosis,
        counterexample,
        null);
  }

  private CheckResult createCheck(
      String rule, Verdict verdict, RuleCounts counts, @Nullable String reason) {
    return new CheckResult(
        subject,
        rule,
        engine,
        verdict,
        counts.trialCount(),
        counts.reachedCount(),
        counts.violationCount(),
        false,
        reason,
        scenario,
        test,
        flaw,
        role);
  }
}
