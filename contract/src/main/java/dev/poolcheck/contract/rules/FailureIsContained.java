package dev.poolcheck.contract.rules;

import dev.poolcheck.contract.history.History;
import java.util.List;

final class FailureIsContained extends Rule {
  /** The rules that a task's failure may cause the pool to violate. */
  private static final List<Rule> DELEGATES =
      List.of(new CountsAreTrue(), new GrowsWhenNeeded(), new ShutdownTerminates());

  private static final List<SymptomDefinition> DELEGATE_SYMPTOMS =
      DELEGATES.stream().flatMap(rule -> rule.getDocumentation().symptoms().stream()).toList();

  FailureIsContained() {
    super(
        new RuleDocumentation(
                "failure-is-contained",
                "After a task throws an Exception or an Error, later tasks still run and the pool's counts stay correct.",
                """
                Once a task has thrown, a stranded task, a wrong count, lost capacity or a pool that cannot terminate
                violates this rule as well as its own. Shrinking then shows whether the failure was the cause.

                Not a finding: the failure of an `execute`d task ends its worker, is only logged, or is kept in a future
                that no client holds.
                """)
            .withSymptoms(AcceptedTaskRuns.SYMPTOMS)
            .withSymptoms(AcceptedTaskRuns.SYMPTOMS_AFTER_THREAD_FAILURE)
            .withSymptoms(DELEGATE_SYMPTOMS)
            .withReferences(List.of("TPS03-J"), 392));
  }

  @Override
  void verifyHistory(HistoryAnalysis analysis, ViolationCollector collector) {
    if (analysis.getHistory().getRuns().stream()
        .anyMatch(
            run -> run.getTask().getKind().throwsFailure() && run.getEndTime() != History.NEVER)) {
      AcceptedTaskRuns.checkNoneStranded(analysis, collector, " after a task threw");
      DELEGATES.forEach(rule -> rule.verifyHistory(analysis, collector));
    }
  }
}
