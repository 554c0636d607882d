package dev.poolcheck.contract.rules;

import static dev.poolcheck.contract.rules.SymptomDefinition.byConvention;

import dev.poolcheck.Trait;
import dev.poolcheck.contract.history.History;
import dev.poolcheck.contract.history.ThreadSnapshot;
import dev.poolcheck.contract.operation.AwaitTermination;
import dev.poolcheck.contract.operation.Operation;
import dev.poolcheck.contract.operation.StateQuery;
import java.util.List;

final class NoThreadLeak extends Rule {
  NoThreadLeak() {
    super(
        new RuleDocumentation(
                "no-thread-leak",
                "No worker outlives termination.",
                """
                Once the pool has reported termination and time has passed, every thread that came from the harness's
                factory or ran a task must have ended.

                Not a finding: a worker that is exiting when termination is reported. `SHARES_THREADS` disables the rule.
                """,
                byConvention(
                    "worker-leaked",
                    "A worker thread stays alive after the pool has reported termination."))
            .withReferences(List.of(), 772));
  }

  @Override
  List<Operation> getAlternativeRequiredOperations() {
    return List.of(StateQuery.IS_TERMINATED, AwaitTermination.UNTIMED);
  }

  @Override
  void verifyHistory(HistoryAnalysis analysis, ViolationCollector collector) {
    if (analysis.getLifecycle().terminationReportTime() != History.NEVER
        && !analysis.hasTrait(Trait.SHARES_THREADS)) {
      analysis
          .getHistory()
          .findSnapshot(ThreadSnapshot.Phase.AFTER_FINAL_QUERIES)
          .ifPresent(
              afterQueries -> {
                List<Thread> liveWorkers = analysis.getHistory().getKnownWorkers(afterQueries);
                collector.checkAtSnapshot(
                    afterQueries,
                    liveWorkers.isEmpty(),
                    "worker-leaked",
                    () ->
                        "The pool reported termination, and "
                            + MessageFormats.formatList(liveWorkers)
                            + " never ended.");
              });
    }
  }
}
