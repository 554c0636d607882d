package dev.poolcheck.contract.rules;

import static dev.poolcheck.contract.rules.SymptomDefinition.byConvention;

import dev.poolcheck.contract.history.SettingKey;
import dev.poolcheck.contract.history.TaskRunRecord;
import java.util.List;

final class NeverAboveMax extends Rule {
  NeverAboveMax() {
    super(
        new RuleDocumentation(
            "never-above-max",
            "No more than max tasks run at once.",
            """
            Tasks are counted, not threads, because a worker that is ending may overlap its replacement. A trial reaches
            the rule when it submits more than max tasks.

            Not a finding: a task that runs in its caller.
            """,
            byConvention("above-max", "More than max tasks run at once.")));
  }

  @Override
  List<SettingKey> getRequiredSettings() {
    return List.of(SettingKey.MAX);
  }

  @Override
  void verifyHistory(HistoryAnalysis analysis, ViolationCollector collector) {
    int max = analysis.getSettings().max();
    if (analysis.getHistory().getTasks().size() > max) {
      for (TaskRunRecord run : analysis.getHistory().getRuns()) {
        int runningCount = analysis.countRunningTasksAt(run.getStartTime());
        collector.checkCondition(
            runningCount <= max,
            "above-max",
            () -> runningCount + " tasks ran at once; max is " + max + ".");
      }
    }
  }
}
