package dev.poolcheck.audit.results;

import com.fasterxml.jackson.annotation.JsonIgnore;
import org.jspecify.annotations.Nullable;

/**
 * One engine's trials of one rule on one subject.
 *
 * @param rule a rule's name; for a component check, the component's, such as {@code worker-set}
 * @param reached the number of trials in which the rule's precondition held
 * @param violations the number of trials that violated the rule
 * @param exhausted whether the search tried every schedule
 * @param reason why the check was skipped or inconclusive; for a violated rule that no finding
 *     lists, the finding that it is an effect of
 * @param scenario the name of the scenario, if there was only one
 * @param test the name of the jcstress or Lincheck test class, if the check is a written test
 * @param flaw the id of the flaw that this is evidence about; absent in a full-pool check
 * @param role absent in an audit
 */
public record CheckResult(
    String subject,
    String rule,
    Engine engine,
    Verdict verdict,
    long trials,
    long reached,
    long violations,
    boolean exhausted,
    @Nullable String reason,
    @Nullable String scenario,
    @Nullable String test,
    @Nullable String flaw,
    @Nullable VariantRole role) {
  public CheckResult withVerdict(Verdict newVerdict, String newReason) {
    return new CheckResult(
        subject,
        rule,
        engine,
        newVerdict,
        trials,
        reached,
        violations,
        exhausted,
        newReason,
        scenario,
        test,
        flaw,
        role);
  }

  @JsonIgnore
  public boolean isDecided() {
    return trials > 0 && (verdict == Verdict.HELD || verdict == Verdict.VIOLATED);
  }
}
