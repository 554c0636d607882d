package dev.poolcheck.contract.rules;

import static dev.poolcheck.contract.rules.SymptomDefinition.byConvention;

import dev.poolcheck.Trait;
import dev.poolcheck.contract.history.CallRecord;
import dev.poolcheck.contract.history.History;
import dev.poolcheck.contract.history.ThreadSnapshot;
import dev.poolcheck.contract.operation.Operation;
import dev.poolcheck.contract.operation.StateQuery;
import java.util.List;
import java.util.function.Predicate;

final class CountsAreTrue extends Rule {
  CountsAreTrue() {
    super(
        new RuleDocumentation(
            "counts-are-true",
            "The counts that a quiescent pool reports match the history.",
            """
            `poolSize` is compared with the live threads, and `queued` with the waiting tasks. The harness calls both at the end
            of each trial, and a scenario can call them in a round that contains only queries.

            Not a finding: a cancelled task still counts as queued; any result while the pool's state is changing.
            """,
            byConvention(
                "wrong-queued-count", "`queued` differs from the number of waiting tasks."),
            byConvention(
                "wrong-pool-size", "`poolSize` differs from the number of live workers.")));
  }

  @Override
  List<Operation> getAlternativeRequiredOperations() {
    return List.of(StateQuery.POOL_SIZE, StateQuery.QUEUED);
  }

  @Override
  void verifyHistory(HistoryAnalysis analysis, ViolationCollector collector) {
    for (CallRecord call : analysis.getHistory().getCalls()) {
      if (call.getOperation() instanceof StateQuery
          && call.getResult() instanceof Integer reportedCount) {
        analysis
            .findSnapshotBefore(call.getStartTime())
            .ifPresent(
                before ->
                    analysis
                        .findSnapshotAfter(call.getEndTime())
                        .filter(after -> isUnchangedBetween(analysis.getHistory(), before, after))
                        .ifPresent(
                            after -> checkCount(analysis, collector, call, reportedCount, after)));
      }
    }
  }

  private static void checkCount(
      HistoryAnalysis analysis,
      ViolationCollector collector,
      CallRecord call,
      int reportedCount,
      ThreadSnapshot snapshot) {
    History history = analysis.getHistory();
    if (call.isOperation(StateQuery.QUEUED)) {
      int maxCount =
          analysis.getAccounting().countPossiblyQueuedTasks(call.getStartTime(), call.getEndTime())
              - analysis.getAccounting().countReturnedTasksBefore(call.getStartTime());
      // An idle worker may have dequeued a task without starting it, so the lower bound applies
      // only if every pool thread is running a task.
      int minCount =
          analysis.isRunningNormallyAt(snapshot.time())
                  && analysis.countRunningTasksAt(snapshot.time())
                      == history.getPoolThreads(snapshot).size()
              ? analysis.getAccounting().findCertainlyWaitingTasks(call.getStartTime()).size()
              : 0;
      collector.checkAtSnapshot(
          snapshot,
          minCount <= reportedCount && reportedCount <= Math.max(0, maxCount),
          "wrong-queued-count",
          () ->
              "The pool reports "
                  + reportedCount
                  + " queued, with "
                  + MessageFormats.formatCount(
                      reportedCount < minCount ? minCount : Math.max(0, maxCount), "task")
                  + " waiting.");
    } else if (!analysis.hasTrait(Trait.SHARES_THREADS)) {
      int minCount = history.getWorkersThatRanTasks(snapshot).size();
      collector.checkAtSnapshot(
          snapshot,
          minCount <= reportedCount && reportedCount <= history.getPoolThreads(snapshot).size(),
          "wrong-pool-size",
          () ->
              "The pool reports a size of "
                  + reportedCount
                  + ", with "
                  + MessageFormats.formatCount(minCount, "live worker")
                  + ".");
    }
  }

  private static boolean isUnchangedBetween(
      History history, ThreadSnapshot before, ThreadSnapshot after) {
    Predicate<Long> isBetween = time -> before.time() < time && time < after.time();
    return history.getPoolThreads(before).equals(history.getPoolThreads(after))
        && history.getRuns().stream()
            .noneMatch(
                run -> isBetween.test(run.getStartTime()) || isBetween.test(run.getEndTime()))
        && history.getCalls().stream()
            .filter(call -> !(call.getOperation() instanceof StateQuery))
            .noneMatch(
                call -> isBetween.test(call.getStartTime()) || isBetween.test(call.getEndTime()));
  }
}
