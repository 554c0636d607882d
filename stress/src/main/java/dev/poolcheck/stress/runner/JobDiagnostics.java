package dev.poolcheck.stress.runner;

import java.io.Serializable;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The information about a job that its sample outcomes do not contain.
 *
 * @param skipReasons by rule name, why the rule does not apply
 * @param inconclusiveReason why the latest undecided sample was undecided
 * @param abortReason why sampling stopped early; the earlier samples remain valid
 * @param failure why the subject could not be run
 */
record JobDiagnostics(
    Map<String, String> skipReasons,
    @Nullable String inconclusiveReason,
    @Nullable String abortReason,
    @Nullable String failure)
    implements Serializable {
  static final JobDiagnostics NONE = new JobDiagnostics(Map.of(), null, null, null);

  JobDiagnostics withSkipReasons(Map<String, String> reasons) {
    return new JobDiagnostics(Map.copyOf(reasons), inconclusiveReason, abortReason, failure);
  }

  JobDiagnostics withInconclusiveReason(String reason) {
    return new JobDiagnostics(skipReasons, reason, abortReason, failure);
  }

  JobDiagnostics withAbortReason(String reason) {
    return new JobDiagnostics(skipReasons, inconclusiveReason, reason, failure);
  }

  JobDiagnostics withFailure(String reason) {
    return new JobDiagnostics(skipReasons, inconclusiveReason, abortReason, reason);
  }

  /** Returns true if the job must take no more samples. */
  boolean isTerminal() {
    return abortReason != null || failure != null;
  }
}
