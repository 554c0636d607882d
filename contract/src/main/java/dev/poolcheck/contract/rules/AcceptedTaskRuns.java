package dev.poolcheck.contract.rules;

import static dev.poolcheck.contract.rules.SymptomDefinition.byConvention;
import static dev.poolcheck.contract.rules.SymptomDefinition.byJavadoc;

import dev.poolcheck.Trait;
import dev.poolcheck.contract.history.TaskRecord;
import java.util.List;

final class AcceptedTaskRuns extends Rule {
  /** {@code ThreadPoolExecutor} documents that it may run no task once its factory has failed. */
  static final List<SymptomDefinition> SYMPTOMS_AFTER_THREAD_FAILURE =
      List.of(
          byConvention(
              "task-stranded",
              "After a thread failure, an accepted task never runs, and the pool may still hold it."),
          byConvention(
              "task-lost",
              "After a thread failure, an accepted task never runs, and the pool no longer holds it."));

  /** The symptoms of {@link #checkNoneStranded} in a history without a thread failure. */
  static final List<SymptomDefinition> SYMPTOMS =
      List.of(
          byJavadoc(
              "task-stranded",
              "An accepted task neither runs nor is returned by `shutdownNow`, and the pool may still hold it."),
          byJavadoc(
              "task-lost",
              "An accepted task neither runs nor is returned by `shutdownNow`, and the pool no longer holds it."));

  AcceptedTaskRuns() {
    super(
        new RuleDocumentation(
                "accepted-task-runs",
                "An accepted task runs with no further call on the pool, unless it is cancelled or returned by shutdownNow.",
                """
            Checked once the pool is quiescent and every latch is released. A submission that returns normally has accepted its
            task. `shutdownNow` may return wrappers, so they are matched by count. A task is *stranded* if the pool may still
            hold it, and *lost* if a `shutdownNow` after the last snapshot returns an empty list.

            Not a finding: a task that a discarding policy or a declared trait may have dropped, one whose future fails with
            `RejectedExecutionException`, and one left waiting by a thread failure until the next submission.
            """)
            .withSymptoms(SYMPTOMS)
            .withSymptoms(SYMPTOMS_AFTER_THREAD_FAILURE));
  }

  @Override
  void verifyHistory(HistoryAnalysis analysis, ViolationCollector collector) {
    if (analysis.getHistory().getTasks().stream()
        .anyMatch(analysis.getAccounting()::isRunRequired)) {
      checkNoneStranded(analysis, collector, "");
    }
  }

  /**
   * Checks that every accepted task has started by the final snapshot.
   *
   * @param messageSuffix names the cause that the calling rule attributes a stranded task to
   */
  static void checkNoneStranded(
      HistoryAnalysis analysis, ViolationCollector collector, String messageSuffix) {
    analysis
        .findFinalSnapshot()
        .ifPresent(
            finalSnapshot -> {
              List<TaskRecord> strandedTasks = analysis.findStrandedTasks(finalSnapshot);
              boolean isLost =
                  analysis.getHistory().isProvedEmpty()
                      && !analysis.hasTrait(Trait.SHUTDOWN_NOW_RETURNS_NOTHING);
              collector.checkAtSnapshot(
                  finalSnapshot,
                  strandedTasks.isEmpty(),
                  isLost ? "task-lost" : "task-stranded",
                  analysis.getHistory().getThreadFailureTimes().isEmpty()
                      ? Basis.JAVADOC
                      : Basis.CONVENTION,
                  () ->
                      MessageFormats.formatList(strandedTasks)
                          + (strandedTasks.size() == 1 ? " was" : " were")
                          + " accepted and never ran"
                          + messageSuffix
                          + (isLost ? ". A final shutdownNow found the pool empty." : "."));
            });
  }
}
