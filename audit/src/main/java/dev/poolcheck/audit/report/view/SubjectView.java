package dev.poolcheck.audit.report.view;

import dev.poolcheck.audit.results.CheckResult;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The template model of one pool that was checked against all rules. */
public record SubjectView(String name, RuleTable ruleTable, List<FindingView> findings) {
  static List<SubjectView> of(List<CheckResult> checks, List<FindingView> findings) {
    return Stream.concat(
            checks.stream().map(CheckResult::subject),
            findings.stream().map(view -> view.finding().subject()))
        .distinct()
        .sorted()
        .map(
            name ->
                new SubjectView(
                    name,
                    RuleTable.of(
                        checks.stream().filter(check -> check.subject().equals(name)).toList()),
                    findings.stream()
                        .filter(view -> view.finding().subject().equals(name))
                        .toList()))
        .toList();
  }

  /**
   * Returns the findings that violate {@code rule}: unwaived first, then those with it as primary.
   */
  public List<FindingView> getFindingsViolating(String rule) {
    return findings.stream()
        .filter(view -> view.finding().violates(rule))
        .sorted(
            Comparator.comparing(FindingView::isWaived)
                .thenComparing(view -> !view.finding().rule().equals(rule)))
        .toList();
  }
}
