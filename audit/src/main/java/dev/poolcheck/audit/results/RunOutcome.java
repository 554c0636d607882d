package dev.poolcheck.audit.results;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Derives pass or failure from a run's results, for the exit code, the JUnit kit and every report.
 */
public record RunOutcome(Results results) {

  public int getExitCode() {
    if (results.gaps() != null
        || results.run().failures().stream().anyMatch(failure -> failure.canary() != null)) {
      return ExitCode.INCOMPLETE;
    }
    if (results.findings().stream()
            .anyMatch(finding -> mustHold(finding.role()) && !results.isWaived(finding))
        || results.flaws().stream().anyMatch(FlawResult::isContradicted)) {
      return ExitCode.FINDING;
    }
    if (!getProblems().isEmpty()) {
      return ExitCode.INCOMPLETE;
    }
    // With no engine failure to explain it, an unconfirmed flaw was not found or not shown fixed.
    return results.flaws().stream().anyMatch(FlawResult::isUnconfirmed)
        ? ExitCode.FINDING
        : ExitCode.CLEAN;
  }

  /** Returns each reason why the run is not a pass regardless of its findings, as a sentence. */
  public List<String> getProblems() {
    List<String> problems = getExecutionProblems();
    return problems.isEmpty() && !hasDecidedCheck()
        ? List.of("No trial reached the precondition of any rule, so nothing was checked.")
        : problems;
  }

  /** Returns the reasons why no verdict of the run can be trusted. */
  public List<String> getExecutionProblems() {
    List<String> problems = new ArrayList<>();
    RunMetadata run = results.run();
    List<String> gaps = results.gaps();
    if (gaps != null) {
      problems.addAll(gaps);
    } else if (!run.complete()) {
      problems.add("The run did not finish, so these results are incomplete.");
    } else if (hasViolationWithoutFinding()) {
      problems.add("A rule was violated, and no finding shows it.");
    }
    RunMetadata.SuiteProgress suite = run.requiredSuite();
    if (suite != null && !suite.isComplete()) {
      problems.add(
          "The required suite is incomplete: %d of %d scenarios had all their executions."
              .formatted(suite.completed(), suite.total()));
    }
    if (suite != null
        && suite.unshrunk() > 0
        && results.findings().stream().allMatch(results::isWaived)) {
      problems.add(
          ("%d violations of the required suite were not shrunk, so a waived finding may hide another;"
                  + " pass the waivers to the audit itself, or raise its budget.")
              .formatted(suite.unshrunk()));
    }
    if (results.checks().stream().allMatch(check -> check.trials() == 0)) {
      problems.add("No trial ran, so nothing was checked.");
    }
    for (RunMetadata.EngineFailure failure : run.failures()) {
      String subject = failure.subject() == null ? "" : " on " + failure.subject();
      problems.add(
          "The %s engine failed%s: %s".formatted(failure.engine(), subject, failure.message()));
    }
    return problems;
  }

  public boolean hasDecidedCheck() {
    return results.checks().stream().anyMatch(CheckResult::isDecided);
  }

  public boolean hasViolationWithoutFinding() {
    return results.checks().stream()
        .filter(check -> check.verdict() == Verdict.VIOLATED && mustHold(check.role()))
        .anyMatch(
            check ->
                results.findings().stream()
                    .noneMatch(finding -> finding.subject().equals(check.subject())));
  }

  /**
   * Returns the findings that account for the violation of {@code rule} by {@code subject}. A rule
   * that no finding lists was violated only as an effect, and any finding may be its cause.
   */
  public List<Finding> findCauses(String subject, String rule) {
    List<Finding> subjectFindings =
        results.findings().stream()
            .filter(finding -> finding.subject().equals(subject) && finding.flaw() == null)
            .toList();
    List<Finding> violating =
        subjectFindings.stream()
            .filter(finding -> finding.violates(rule))
            .sorted(Comparator.comparing(finding -> !finding.rule().equals(rule)))
            .toList();
    return violating.isEmpty() ? subjectFindings : violating;
  }

  /** Returns true if waived findings account for the violation of {@code rule}. */
  public boolean isRuleWaived(String subject, String rule) {
    List<Finding> causes = findCauses(subject, rule);
    return !causes.isEmpty() && causes.stream().allMatch(results::isWaived);
  }

  private static boolean mustHold(@Nullable VariantRole role) {
    return role == null || role == VariantRole.REPAIRED;
  }
}
