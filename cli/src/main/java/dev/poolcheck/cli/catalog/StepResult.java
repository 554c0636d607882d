package dev.poolcheck.cli.catalog;

import dev.poolcheck.audit.results.CheckResult;
import dev.poolcheck.audit.results.Finding;
import java.util.Collection;
import java.util.List;

/**
 * What one or more steps of a catalog run produced.
 *
 * @param checks not yet passed to the result collector
 * @param findings already passed to the result collector, which saves each when it is found
 */
record StepResult(List<CheckResult> checks, List<Finding> findings) {
  static final StepResult EMPTY = new StepResult(List.of(), List.of());

  static StepResult concat(Collection<StepResult> results) {
    return new StepResult(
        results.stream().flatMap(result -> result.checks().stream()).toList(),
        results.stream().flatMap(result -> result.findings().stream()).toList());
  }
}
