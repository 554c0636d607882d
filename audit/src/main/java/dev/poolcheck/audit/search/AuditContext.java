package dev.poolcheck.audit.search;

import dev.poolcheck.audit.dedup.BugKey;
import dev.poolcheck.audit.results.Engine;
import dev.poolcheck.audit.results.Finding;
import dev.poolcheck.audit.run.CheckKey;
import dev.poolcheck.audit.run.ResultCollector;
import dev.poolcheck.audit.run.RunOptions;
import dev.poolcheck.audit.subject.ResolvedSubject;
import java.nio.file.Path;
import java.util.List;

/**
 * The inputs that the phases of one audit share.
 *
 * @param resultCollector receives findings, errors and progress as they occur; no phase reads it
 */
record AuditContext(
    ResolvedSubject subject,
    Scope scope,
    RunOptions options,
    AuditBudget budget,
    ResultCollector resultCollector,
    Path tempDirectory) {

  CheckKey createCheckKey(Engine engine) {
    return CheckKey.of(subject.name(), engine);
  }

  /** Returns true if a finding may be waived, here or by the merge of this shard. */
  boolean canWaiveFindings() {
    return !options.getWaivers().isEmpty() || options.shard().count() > 1;
  }

  /** Returns true if the verdict may still depend on how the unshrunk violations shrink. */
  boolean mayPass(List<Finding> findings) {
    return options.shard().count() > 1
        || (canWaiveFindings()
            && findings.stream()
                .filter(finding -> BugKey.of(finding).precision() == BugKey.Precision.SHRUNK)
                .allMatch(options.getWaivers()::waives));
  }

  /** Returns true if this audit rechecks a finding, and one of {@code findings} has its rule. */
  boolean isRecheckViolated(List<Finding> findings) {
    RegressionTarget recheck = scope.only();
    return recheck != null && findings.stream().anyMatch(found -> found.violates(recheck.rule()));
  }
}
