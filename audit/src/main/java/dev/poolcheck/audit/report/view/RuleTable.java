package dev.poolcheck.audit.report.view;

import dev.poolcheck.audit.results.CheckResult;
import dev.poolcheck.audit.results.CheckTotals;
import dev.poolcheck.audit.results.Engine;
import dev.poolcheck.audit.results.Verdict;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One subject's checks as a table: a row per rule, violated rules first, and a column per engine.
 */
public record RuleTable(List<Engine> engines, List<Row> rows) {
  /** One rule's checks. */
  public record Row(RuleView rule, List<CheckResult> checks) {
    public CheckTotals getTotals() {
      return CheckTotals.of(checks);
    }

    public @Nullable CheckTotals findTotals(Engine engine) {
      return CheckTotals.ofMatching(checks, check -> check.engine() == engine);
    }
  }

  static RuleTable of(List<CheckResult> checks) {
    Map<String, List<CheckResult>> byRule =
        checks.stream().collect(Collectors.groupingBy(CheckResult::rule));
    return new RuleTable(
        checks.stream().map(CheckResult::engine).distinct().sorted().toList(),
        RuleView.listInRegistryOrder(checks.stream().map(CheckResult::rule)).stream()
            .map(rule -> new Row(rule, byRule.getOrDefault(rule.name(), List.of())))
            .sorted(Comparator.comparing(row -> row.getTotals().verdict() != Verdict.VIOLATED))
            .toList());
  }

  /** Returns the rows whose combined verdict has the name {@code verdict}. */
  public List<Row> getRowsWithVerdict(String verdict) {
    return rows.stream()
        .filter(row -> row.getTotals().verdict().toString().equals(verdict))
        .toList();
  }
}
