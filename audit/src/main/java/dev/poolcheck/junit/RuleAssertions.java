package dev.poolcheck.junit;

import static org.junit.jupiter.api.Assertions.fail;

import dev.poolcheck.audit.report.Reports;
import dev.poolcheck.audit.report.text.ControlCharacterEscaper;
import dev.poolcheck.audit.results.CheckResult;
import dev.poolcheck.audit.results.CheckTotals;
import dev.poolcheck.audit.results.Finding;
import dev.poolcheck.audit.results.Results;
import dev.poolcheck.audit.results.RunOutcome;
import dev.poolcheck.audit.results.Verdict;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.opentest4j.TestAbortedException;

/** Converts the results of one audit, saved in {@code outputDirectory}, to test outcomes. */
record RuleAssertions(Results results, Path outputDirectory) {

  /** Fails if {@code rule} was violated or an engine failed, and aborts if it was not tested. */
  void assertHeld(String rule) {
    var outcome = new RunOutcome(results);
    List<CheckResult> checks =
        results.checks().stream().filter(check -> check.rule().equals(rule)).toList();
    String subject = checks.get(0).subject();
    CheckTotals totals = CheckTotals.of(checks);
    String summary = rule + " " + totals.getSummary();
    boolean isViolated = totals.verdict() == Verdict.VIOLATED;
    if (isViolated && !outcome.isRuleWaived(subject, rule)) {
      List<String> paragraphs = new ArrayList<>(List.of(summary));
      for (Finding cause : outcome.findCauses(subject, rule)) {
        if (!results.isWaived(cause)) {
          paragraphs.add(Reports.renderFinding(cause, outputDirectory.resolve(cause.file())));
        }
      }
      paragraphs.add(
          "To keep a finding as a regression test, pass a copy of its file to recheck().");
      failWith(paragraphs);
    }
    List<String> problems =
        outcome.getExecutionProblems().stream()
            .map(ControlCharacterEscaper::escapeToSingleLine)
            .toList();
    if (!problems.isEmpty()) {
      failWith(List.of(rule + " has no verdict. " + String.join("\n", problems)));
    }
    if (totals.verdict() != Verdict.HELD) {
      // Assumptions.abort exists only from Jupiter 5.9.
      throw new TestAbortedException(isViolated ? summary + "; waived by the baseline" : summary);
    }
  }

  private void failWith(List<String> paragraphs) {
    fail(
        "%s\n\nSeed %s. The report is %s"
            .formatted(
                String.join("\n\n", paragraphs).strip(),
                results.run().seed(),
                outputDirectory.resolve(Reports.HTML_FILE).toAbsolutePath()));
  }
}
