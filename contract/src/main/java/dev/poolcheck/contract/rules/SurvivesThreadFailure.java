package dev.poolcheck.contract.rules;

import static dev.poolcheck.contract.rules.SymptomDefinition.byConvention;

import dev.poolcheck.contract.history.History;
import dev.poolcheck.contract.history.SettingKey;
import dev.poolcheck.contract.history.ThreadSnapshot;
import java.util.List;

final class SurvivesThreadFailure extends Rule {
  SurvivesThreadFailure() {
    super(
        new RuleDocumentation(
                "survives-thread-failure",
                "A failed thread start costs no capacity and silently loses no task.",
                """
                The factory returns null or throws, or `start` throws `OutOfMemoryError`. The harness then restores the factory and
                submits to the running pool as many blocking tasks as its sizing policy runs at once. All must run, and so must
                every task accepted earlier. If a task threw after the last thread failure, `failure-is-contained` applies instead.

                Not a finding: a task waits until that later submission, or the failure propagates to the submitter.
                """,
                byConvention(
                    "capacity-lost",
                    "After a thread failure, the pool runs fewer tasks at once than its sizing policy requires."))
            .withSymptoms(AcceptedTaskRuns.SYMPTOMS_AFTER_THREAD_FAILURE)
            .withReferences(List.of(), 772));
  }

  @Override
  List<SettingKey> getRequiredSettings() {
    return List.of(SettingKey.THREADS);
  }

  @Override
  void verifyHistory(HistoryAnalysis analysis, ViolationCollector collector) {
    if (!analysis.getAccounting().hasRecoveryAfterThreadFailure()
        || hasTaskFailureAfterThreadFailure(analysis)) {
      return;
    }
    analysis
        .getHistory()
        .findSnapshot(ThreadSnapshot.Phase.AFTER_RECOVERY)
        .filter(afterRecovery -> !analysis.isTaskBlockedOnOwnPool(afterRecovery))
        .ifPresent(
            afterRecovery -> {
              long runningCount =
                  analysis.getHistory().getRuns().stream()
                      .filter(run -> run.isRunningAt(afterRecovery.time()))
                      .count();
              int requiredCount = analysis.getEagerWorkerCount();
              collector.checkAtSnapshot(
                  afterRecovery,
                  runningCount >= requiredCount,
                  "capacity-lost",
                  () ->
                      "After a thread failed to start, the pool ran "
                          + runningCount
                          + " of "
                          + MessageFormats.formatCount(requiredCount, "new task")
                          + ".");
            });
    AcceptedTaskRuns.checkNoneStranded(analysis, collector, " after a thread failed to start");
  }

  private static boolean hasTaskFailureAfterThreadFailure(HistoryAnalysis analysis) {
    return analysis.getHistory().getRuns().stream()
        .filter(run -> run.getTask().getKind().throwsFailure() && run.getEndTime() != History.NEVER)
        .anyMatch(run -> !analysis.hasThreadFailureBetween(run.getEndTime(), History.NEVER));
  }
}
