package dev.poolcheck.contract.rules;

import static dev.poolcheck.contract.rules.SymptomDefinition.byConvention;

import dev.poolcheck.Trait;
import dev.poolcheck.contract.history.History;
import dev.poolcheck.contract.history.SettingKey;
import dev.poolcheck.contract.history.TaskRunRecord;
import dev.poolcheck.contract.history.ThreadSnapshot;
import java.util.List;

final class NeverBelowCore extends Rule {
  NeverBelowCore() {
    super(
        new RuleDocumentation(
            "never-below-core",
            "Keep-alive never takes the pool below core.",
            """
            A running pool that once had some number of workers must keep that many, up to core. The harness counts live
            threads and does not query the pool. A trial reaches the rule when a pool with workers has been left idle.

            Not a finding: a pool that never grew to core, or one in which a task threw or a thread failed to start.
            `CORE_TIMES_OUT` and `SHARES_THREADS` disable the rule.
            """,
            byConvention("below-core", "Idle workers end until fewer than core remain.")));
  }

  @Override
  List<SettingKey> getRequiredSettings() {
    return List.of(SettingKey.CORE);
  }

  @Override
  void verifyHistory(HistoryAnalysis analysis, ViolationCollector collector) {
    History history = analysis.getHistory();
    if (analysis.hasTrait(Trait.CORE_TIMES_OUT)
        || analysis.hasTrait(Trait.SHARES_THREADS)
        || history.getRuns().stream().anyMatch(run -> run.getTask().getKind().throwsFailure())) {
      return;
    }
    int core = analysis.getSettings().core();
    int runningMaximum = 0;
    for (ThreadSnapshot snapshot : history.getSnapshots()) {
      for (TaskRunRecord run : history.getRuns()) {
        runningMaximum =
            Math.max(
                runningMaximum,
                run.getStartTime() < snapshot.time()
                    ? analysis.countRunningTasksAt(run.getStartTime())
                    : 0);
      }
      int peakCount = runningMaximum;
      boolean wasLeftIdle =
          peakCount > 0 && snapshot.phase() == ThreadSnapshot.Phase.FINAL_QUIESCENCE;
      int threadCount = history.getPoolThreads(snapshot).size();
      if (core > 0
          && analysis.isRunningNormallyAt(snapshot.time())
          && (peakCount > core || threadCount < peakCount || wasLeftIdle)) {
        collector.checkAtSnapshot(
            snapshot,
            threadCount >= Math.min(core, peakCount),
            "below-core",
            () ->
                "The pool shrank from "
                    + MessageFormats.formatCount(peakCount, "worker")
                    + " to "
                    + threadCount
                    + "; core is "
                    + core
                    + ".");
      }
      runningMaximum = Math.max(runningMaximum, history.getKnownWorkers(snapshot).size());
    }
  }
}
