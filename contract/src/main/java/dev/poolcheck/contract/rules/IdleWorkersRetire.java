package dev.poolcheck.contract.rules;

import static dev.poolcheck.contract.rules.SymptomDefinition.byConvention;

import dev.poolcheck.Trait;
import dev.poolcheck.contract.history.History;
import dev.poolcheck.contract.history.SettingKey;
import dev.poolcheck.contract.history.ThreadSnapshot;
import java.util.List;

final class IdleWorkersRetire extends Rule {
  IdleWorkersRetire() {
    super(
        new RuleDocumentation(
                "idle-workers-retire",
                "Surplus workers end after about one keep-alive.",
                """
                Two keep-alives after the last task or call, a running pool must have no more than core workers. A trial
                reaches the rule when the pool has grown past core.

                With `RETIRES_ONE_AT_A_TIME`, the workers only have to end eventually. `SHARES_THREADS` disables the rule.
                """,
                byConvention(
                    "surplus-stays", "More than core idle workers remain after two keep-alives."))
            .withReferences(List.of(), 772));
  }

  @Override
  List<SettingKey> getRequiredSettings() {
    return List.of(SettingKey.CORE, SettingKey.KEEP_ALIVE);
  }

  @Override
  void verifyHistory(HistoryAnalysis analysis, ViolationCollector collector) {
    History history = analysis.getHistory();
    int core = analysis.getSettings().core();
    if (analysis.hasTrait(Trait.SHARES_THREADS)
        || history.getSnapshots().stream()
            .noneMatch(snapshot -> history.getWorkersThatRanTasks(snapshot).size() > core)) {
      return;
    }
    for (ThreadSnapshot snapshot : history.getSnapshots()) {
      boolean isRetirementDue =
          snapshot.phase() == ThreadSnapshot.Phase.FINAL_QUIESCENCE
              || (snapshot.phase() == ThreadSnapshot.Phase.AFTER_KEEP_ALIVE
                  && !analysis.hasTrait(Trait.RETIRES_ONE_AT_A_TIME)
                  && snapshot
                          .idleDuration()
                          .compareTo(analysis.getSettings().keepAlive().multipliedBy(2))
                      > 0);
      if (isRetirementDue
          && snapshot.time() < analysis.getLifecycle().shutdownStartTime()
          && analysis.countRunningTasksAt(snapshot.time()) == 0) {
        int workerCount = history.getWorkersThatRanTasks(snapshot).size();
        collector.checkAtSnapshot(
            snapshot,
            workerCount <= core,
            "surplus-stays",
            () ->
                "The pool still had "
                    + MessageFormats.formatCount(workerCount, "idle worker")
                    + " after two keep-alives; core is "
                    + core
                    + ".");
      }
    }
  }
}
