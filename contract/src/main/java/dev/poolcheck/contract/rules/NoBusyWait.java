package dev.poolcheck.contract.rules;

import static dev.poolcheck.contract.rules.SymptomDefinition.byConvention;

import dev.poolcheck.contract.history.ThreadSnapshot;
import dev.poolcheck.contract.stage.ThreadState;
import java.util.List;

final class NoBusyWait extends Rule {
  NoBusyWait() {
    super(
        new RuleDocumentation(
                "no-busy-wait",
                "A waiting thread does not spin indefinitely.",
                """
                A thread violates the rule if it is still running, without progress, when advancing time changes nothing.

                Not a finding: a bounded spin before blocking, or a poll with a timeout.
                """,
                byConvention("spinning", "A thread runs indefinitely without progress."))
            .withReferences(List.of(), 400));
  }

  @Override
  void verifyHistory(HistoryAnalysis analysis, ViolationCollector collector) {
    for (ThreadSnapshot snapshot : analysis.getQuiescentSnapshots()) {
      for (ThreadState state : snapshot.threads()) {
        if (state.isAlive()) {
          collector.checkAtSnapshot(
              snapshot,
              state.status() != ThreadState.Status.SPINNING,
              "spinning",
              () -> state.thread().getName() + " spins indefinitely.");
        }
      }
    }
  }
}
