package dev.poolcheck.contract.rules;

import static dev.poolcheck.contract.rules.SymptomDefinition.byJavadoc;

import dev.poolcheck.contract.history.CallRecord;
import dev.poolcheck.contract.history.FutureState;
import dev.poolcheck.contract.history.History;
import dev.poolcheck.contract.history.InjectedFailure;
import dev.poolcheck.contract.history.TaskRecord;
import dev.poolcheck.contract.history.ThreadSnapshot;
import dev.poolcheck.contract.operation.FutureCancel;
import dev.poolcheck.contract.operation.FutureGet;
import dev.poolcheck.contract.operation.InvokeAll;
import dev.poolcheck.contract.operation.InvokeAny;
import dev.poolcheck.contract.operation.Operation;
import dev.poolcheck.contract.operation.Submit;
import dev.poolcheck.contract.operation.TaskKind;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.function.Supplier;

final class FutureCompletes extends Rule {
  FutureCompletes() {
    super(
        new RuleDocumentation(
                "future-completes",
                "A future completes with its task's value, failure or cancellation, and wakes every waiter.",
                """
                Each `get` is compared with the task's outcome, and so is each future once the pool is quiescent. `invokeAll` must
                return completed futures, and `invokeAny` the value of a task that ran, unless all of them fail.

                Not a finding: the future of a task that was returned by `shutdownNow` or discarded stays pending, and its waiters
                stay blocked. A pool may cancel a future while it shuts down or discards. A task that had started may keep its
                outcome although `cancel` returned true, as `Future`'s Javadoc allows.
                """,
                byJavadoc("returned-early", "`invokeAll` returns a future that is not done."),
                byJavadoc(
                    "wrong-outcome",
                    "A future or `invokeAny` reports an outcome that is not its task's."),
                byJavadoc(
                    "gave-up-early",
                    "`invokeAny` throws `ExecutionException` although one of its tasks could succeed."),
                byJavadoc("waiter-not-woken", "`get` keeps waiting after its task has completed."),
                byJavadoc(
                    "future-pending", "The future of a completed or cancelled task is not done."))
            .withReferences(List.of("TPS03-J"), 392));
  }

  @Override
  List<Operation> getAlternativeRequiredOperations() {
    return List.of(new Submit(TaskKind.PLAIN));
  }

  @Override
  void verifyHistory(HistoryAnalysis analysis, ViolationCollector collector) {
    for (CallRecord call : analysis.getHistory().getCalls()) {
      if (call.getOperation() instanceof FutureGet) {
        call.getTargetTask().ifPresent(task -> verifyGet(analysis, collector, call, task));
      } else if (call.getOperation() instanceof InvokeAll
          && call.getResult() instanceof Integer doneCount) {
        collector.checkCondition(
            doneCount == call.getTasks().size(),
            "returned-early",
            () -> call + " returned with a future that is not done.");
      } else if (call.getOperation() instanceof InvokeAny && call.hasReturnedNormally()) {
        collector.checkCondition(
            call.getResult() instanceof TaskRecord task && call.getTasks().contains(task),
            "wrong-outcome",
            () -> call + " returned a value that none of its tasks returned.");
      } else if (call.getOperation() instanceof InvokeAny
          && call.getThrown() instanceof ExecutionException
          && analysis.isRunningNormallyAt(call.getEndTime())) {
        collector.checkCondition(
            call.getTasks().stream()
                .allMatch(
                    task ->
                        task.getKind().throwsFailure()
                            || analysis.getAccounting().mayBeDiscarded(task)),
            "gave-up-early",
            () -> call + " failed though one of its tasks could succeed.");
      }
    }
    for (TaskRecord task : analysis.getHistory().getTasks()) {
      task.getFutureState().ifPresent(state -> verifyFutureState(analysis, collector, task, state));
    }
  }

  private static void verifyGet(
      HistoryAnalysis analysis, ViolationCollector collector, CallRecord getCall, TaskRecord task) {
    Throwable thrown = getCall.getThrown();
    if (getCall.hasReturnedNormally()) {
      verifyFutureState(analysis, collector, task, new FutureState.Value(getCall.getResult()));
    } else if (thrown instanceof ExecutionException) {
      verifyFutureState(analysis, collector, task, new FutureState.Failed(thrown));
    } else if (thrown instanceof CancellationException) {
      verifyFutureState(analysis, collector, task, new FutureState.Cancelled());
    }
    boolean isDone =
        task.getEndTime() != History.NEVER || analysis.getAccounting().mayBeCancelled(task);
    analysis
        .findFinalSnapshot()
        .filter(finalSnapshot -> isDone)
        .ifPresent(
            finalSnapshot ->
                collector.checkAtSnapshot(
                    finalSnapshot,
                    !getCall.isPendingAt(finalSnapshot.time()),
                    "waiter-not-woken",
                    () -> getCall + " still waits though " + task + " is done."));
  }

  /**
   * Returns true if {@code task} had not started at the first snapshot after {@code call}. A pool
   * marks a task as started some steps before it runs, so only a snapshot proves that it had not.
   */
  private static boolean wasWaitingAfter(
      HistoryAnalysis analysis, TaskRecord task, CallRecord call) {
    return analysis
        .findSnapshotAfter(call.getEndTime())
        .filter(snapshot -> snapshot.time() < task.getStartTime())
        .isPresent();
  }

  private static void verifyFutureState(
      HistoryAnalysis analysis, ViolationCollector collector, TaskRecord task, FutureState state) {
    boolean isCancelled =
        analysis.getHistory().getCalls().stream()
            .anyMatch(
                call ->
                    call.getOperation() instanceof FutureCancel
                        && call.hasReturnedValue(true)
                        && wasWaitingAfter(analysis, task, call)
                        && call.getTargetTask().equals(Optional.of(task)));
    Supplier<String> wrongOutcomeMessage =
        () -> "The future of " + task + " does not hold the task's outcome.";
    if (state instanceof FutureState.Pending) {
      analysis
          .getHistory()
          .findSnapshot(ThreadSnapshot.Phase.AFTER_FINAL_QUERIES)
          .ifPresent(
              afterQueries ->
                  collector.checkAtSnapshot(
                      afterQueries,
                      task.getEndTime() > analysis.findFinalSnapshot().orElse(afterQueries).time()
                          && !isCancelled,
                      "future-pending",
                      () ->
                          "The future of " + task + " is still pending though the task is done."));
    } else if (state instanceof FutureState.Value value) {
      collector.checkCondition(
          value.value() == task && !isCancelled, "wrong-outcome", wrongOutcomeMessage);
    } else if (state instanceof FutureState.Failed failed && !task.getRuns().isEmpty()) {
      boolean isOwnFailure =
          InjectedFailure.findInCauses(failed.thrown())
              .flatMap(InjectedFailure::getTask)
              .equals(Optional.of(task));
      collector.checkCondition(
          (isOwnFailure && !isCancelled)
              || analysis.getLifecycle().shutdownNowStartTime() != History.NEVER,
          "wrong-outcome",
          wrongOutcomeMessage);
    } else if (state instanceof FutureState.Cancelled) {
      collector.checkCondition(
          analysis.getAccounting().wasCancelRequested(task)
              || analysis.getAccounting().mayBeDiscarded(task)
              || !analysis.isRunningNormallyAt(History.NEVER - 1),
          "wrong-outcome",
          () -> "The future of " + task + " is cancelled, though no call of cancel succeeded.");
    }
  }
}
