package dev.poolcheck.audit.search;

import dev.poolcheck.audit.results.CheckResult;
import dev.poolcheck.audit.results.Engine;
import dev.poolcheck.audit.results.Finding;
import dev.poolcheck.audit.run.InvalidInputException;
import dev.poolcheck.audit.run.ResultCollector;
import dev.poolcheck.contract.scenario.Scenario;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * A finding's scenario, searched to check a fix. The search ends early if its rule is violated.
 *
 * @param findingEngine the engine that found it
 */
public record RegressionTarget(Scenario scenario, String rule, Engine findingEngine) {
  /** Returns the scenario of {@code finding}, which was read from {@code file}. */
  public static Scenario parseScenario(Finding finding, Path file) {
    String text = finding.witness().scenario();
    if (text == null) {
      throw new InvalidInputException(
          file + ": a dedicated test found this, so it has no scenario");
    }
    try {
      return Scenario.parse(text);
    } catch (IllegalArgumentException e) {
      throw new InvalidInputException(file + ": its scenario is invalid: " + e.getMessage());
    }
  }

  /** Reports the verdict on {@code rule}. Other rules that held say nothing about the fix. */
  void reportVerdict(AuditContext context, List<CheckResult> checks) {
    ResultCollector resultCollector = context.resultCollector();
    List<CheckResult> ruleChecks =
        checks.stream().filter(check -> check.rule().equals(rule)).toList();
    if (ruleChecks.stream().anyMatch(check -> check.violations() > 0)) {
      resultCollector.printNote("The finding's scenario still violates " + rule + ".");
    } else if (ruleChecks.stream().anyMatch(this::isTestedBy)) {
      long trials = ruleChecks.stream().mapToLong(CheckResult::trials).sum();
      resultCollector.printNote(
          "The finding's scenario did not violate " + rule + " in " + trials + " trials.");
    } else {
      String reason =
          ruleChecks.stream()
              .flatMap(check -> Stream.ofNullable(check.reason()))
              .findFirst()
              .orElse("only jcstress showed it, and --engine excludes jcstress");
      resultCollector.reportFailure(
          findingEngine,
          context.subject().name(),
          rule + ", which the finding is about, was not tested: " + reason);
    }
  }

  /**
   * Returns true if {@code check} tested the fix. A bug that only jcstress found needs jcstress.
   */
  boolean isTestedBy(CheckResult check) {
    // A fix may remove the situation that the rule applies to.
    boolean hasRun = check.isDecided() || (check.trials() > 0 && check.reached() == 0);
    return hasRun && (findingEngine == Engine.EXPLORER || check.engine() == findingEngine);
  }
}
