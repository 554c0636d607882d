package dev.poolcheck.audit.search;

import dev.poolcheck.audit.results.CheckResult;
import dev.poolcheck.audit.results.RunMetadata;
import java.util.List;
import java.util.Optional;

/**
 * What one engine contributes to an audit, apart from its findings.
 *
 * @param requiredSuite absent if this engine did not run the suite
 */
record PhaseResult(List<CheckResult> checks, Optional<RunMetadata.SuiteProgress> requiredSuite) {
  static final PhaseResult NOT_RUN = new PhaseResult(List.of(), Optional.empty());
}
