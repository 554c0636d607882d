package dev.poolcheck.contract.rules;

import static dev.poolcheck.contract.rules.SymptomDefinition.byConvention;
import static dev.poolcheck.contract.rules.SymptomDefinition.byJavadoc;

import dev.poolcheck.Trait;
import dev.poolcheck.contract.history.CallRecord;
import dev.poolcheck.contract.history.History;
import dev.poolcheck.contract.history.ThreadSnapshot;
import dev.poolcheck.contract.operation.Operation;
import dev.poolcheck.contract.operation.Shutdown;
import dev.poolcheck.contract.operation.StateQuery;
import java.util.List;

final class ShutdownTerminates extends Rule {
  ShutdownTerminates() {
    super(
        new RuleDocumentation(
                "shutdown-terminates",
                "Once its tasks end, a shut-down pool terminates without being polled.",
                """
                The harness first observes the threads without calling the pool, and only then calls `isTerminated`. The result must
                be true, and the call must not be what makes the workers end. For a pool without `isTerminated`, the workers must
                have ended.

                Not a finding: a task that a thread failure left waiting keeps the pool from terminating.
                """,
                byJavadoc(
                    "never-terminates",
                    "`isTerminated` stays false after shutdown although no task is running."),
                byConvention(
                    "never-terminates",
                    "The worker threads never end, and `isTerminated` gives no result."),
                byConvention(
                    "terminates-when-polled",
                    "The worker threads end only when the pool is queried."))
            .withReferences(List.of(), 772));
  }

  @Override
  List<Operation> getAlternativeRequiredOperations() {
    return List.of(Shutdown.values());
  }

  @Override
  void verifyHistory(HistoryAnalysis analysis, ViolationCollector collector) {
    History history = analysis.getHistory();
    ThreadSnapshot finalSnapshot = analysis.findFinalSnapshot().orElse(null);
    if (finalSnapshot == null
        || finalSnapshot.time() < analysis.getLifecycle().shutdownReturnTime()
        || history.getRuns().stream().anyMatch(run -> run.isRunningAt(finalSnapshot.time()))
        || (!history.getThreadFailureTimes().isEmpty()
            && history.getTasks().stream()
                .anyMatch(task -> task.getRuns().isEmpty() && !task.isRejected()))) {
      return;
    }
    List<Thread> liveWorkers =
        analysis.hasTrait(Trait.SHARES_THREADS)
            ? List.of()
            : history.getKnownWorkers(finalSnapshot);
    ThreadSnapshot afterQueries =
        history.findSnapshot(ThreadSnapshot.Phase.AFTER_FINAL_QUERIES).orElse(null);
    CallRecord lastQuery =
        history.getCalls().stream()
            .filter(
                call ->
                    call.getStartTime() > finalSnapshot.time()
                        && call.isOperation(StateQuery.IS_TERMINATED)
                        && call.hasReturnedNormally())
            .reduce((older, newer) -> newer)
            .orElse(null);
    if (afterQueries == null || lastQuery == null) {
      collector.checkAtSnapshot(
          finalSnapshot,
          liveWorkers.isEmpty(),
          "never-terminates",
          Basis.CONVENTION,
          () ->
              "The pool is shut down with no task running, and "
                  + MessageFormats.formatList(liveWorkers)
                  + " never ended.");
    } else {
      collector.checkAtSnapshot(
          afterQueries,
          lastQuery.hasReturnedValue(true),
          "never-terminates",
          Basis.JAVADOC,
          () -> "The pool is shut down with no task running, and never terminates.");
      collector.checkAtSnapshot(
          finalSnapshot,
          liveWorkers.isEmpty() || !history.getKnownWorkers(afterQueries).isEmpty(),
          "terminates-when-polled",
          () -> MessageFormats.formatList(liveWorkers) + " ended only when the pool was queried.");
    }
  }
}
