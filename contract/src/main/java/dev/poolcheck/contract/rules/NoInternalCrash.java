package dev.poolcheck.contract.rules;

import static dev.poolcheck.contract.rules.SymptomDefinition.byConvention;
import static dev.poolcheck.contract.rules.SymptomDefinition.byJavadoc;

import dev.poolcheck.contract.history.CallRecord;
import dev.poolcheck.contract.history.InjectedFailure;
import dev.poolcheck.contract.history.ThreadSnapshot;
import dev.poolcheck.contract.operation.FutureCancel;
import dev.poolcheck.contract.operation.Operation;
import dev.poolcheck.contract.stage.ThreadState;
import java.util.List;
import org.jspecify.annotations.Nullable;

final class NoInternalCrash extends Rule {
  NoInternalCrash() {
    super(
        new RuleDocumentation(
                "no-internal-crash",
                "The pool's own code throws nothing undocumented, to a caller or on a worker.",
                """
                A submission may throw `RejectedExecutionException`, and a wait may throw what its signature declares. No thread
                of the pool may end with an uncaught exception.

                `UnsupportedOperationException` means "unsupported" only if the operation always throws it, and never for
                `execute`. To check, the harness repeats the operation on another pool: new, idle, busy, shut down and
                terminated. One that comes from a collection's mutator, or from a JDK class outside `java.util.concurrent`, is
                a finding even if every call throws it.

                Not a finding: a task's or the factory's own failure, wrapped or not; whatever a call throws when its
                thread could not be created or its caller was interrupted.
                """,
                byJavadoc(
                    "call-threw-*",
                    "A method of an executor interface or of `Future` throws an exception that it does not document."),
                byConvention("call-threw-*", "`poolSize`, `queued` or `awaitIdle` throws."),
                byConvention(
                    "thread-threw-*",
                    "A thread ends with an uncaught exception from the pool's own code."),
                byConvention(
                    "endless-thread-replacement",
                    "Threads end and are replaced indefinitely, while no time passes."))
            .withReferences(List.of(), 248));
  }

  @Override
  void verifyHistory(HistoryAnalysis analysis, ViolationCollector collector) {
    for (CallRecord call : analysis.getHistory().getCalls()) {
      Throwable thrown = call.getThrown();
      if (call.getOperation().callsPool()) {
        collector.checkCondition(
            thrown == null || isExpected(analysis, call, thrown),
            "call-threw-" + getTypeName(thrown),
            Basis.forOperation(call.getOperation()),
            () -> call + " threw " + thrown + ".");
      }
    }
    List<ThreadSnapshot> snapshots = analysis.getHistory().getSnapshots();
    if (!snapshots.isEmpty()) {
      List<ThreadState> threads = snapshots.get(snapshots.size() - 1).threads();
      boolean hasInternalCrash = false;
      for (ThreadState state : threads) {
        Throwable crash = state.crash();
        if (crash != null) {
          boolean isExpected =
              InjectedFailure.findInCauses(crash).isPresent()
                  || mayBeCausedByNullThread(analysis, crash);
          hasInternalCrash |= !isExpected;
          collector.checkCondition(
              isExpected,
              "thread-threw-" + getTypeName(crash),
              () -> state.thread().getName() + " ended with an uncaught " + crash + ".");
        }
      }
      // If the pool's own exception ends the workers, that is one defect, reported above.
      if (!hasInternalCrash
          && threads.stream().anyMatch(state -> state.status() == ThreadState.Status.SUSPENDED)) {
        collector.checkCondition(
            false,
            "endless-thread-replacement",
            () ->
                "The pool replaces its threads indefinitely: " + threads.size() + " were started.");
      }
    }
  }

  private static boolean isExpected(HistoryAnalysis analysis, CallRecord call, Throwable thrown) {
    Operation operation = call.getOperation();
    return analysis.getHistory().getUnsupportedCalls().contains(call)
        || operation.mayThrow(thrown)
        || InjectedFailure.findInCauses(thrown).isPresent()
        || analysis.hasThreadFailureBetween(call.getStartTime(), call.getEndTime())
        || mayHaveBeenInterrupted(analysis, call, thrown);
  }

  private static boolean mayHaveBeenInterrupted(
      HistoryAnalysis analysis, CallRecord call, Throwable thrown) {
    boolean reportsInterrupt =
        thrown instanceof InterruptedException || thrown.getCause() instanceof InterruptedException;
    if (call.isFromTask()) {
      return reportsInterrupt
          || analysis.getLifecycle().shutdownNowStartTime() < call.getEndTime()
          || analysis.getHistory().getCalls().stream()
              .anyMatch(other -> other.isOperation(FutureCancel.WITH_INTERRUPT));
    }
    return (reportsInterrupt || call.wasInterruptedAtEnd())
        && (call.wasInterruptedAtStart()
            || analysis.hasRunTaskInside(call)
            || analysis
                .findInterruptsOf(call)
                .anyMatch(interrupt -> interrupt.getStartTime() < call.getEndTime()));
  }

  private static boolean mayBeCausedByNullThread(HistoryAnalysis analysis, Throwable crash) {
    return crash instanceof NullPointerException
        && !analysis.getHistory().getThreadFailureTimes().isEmpty();
  }

  private static String getTypeName(@Nullable Throwable thrown) {
    return thrown == null ? "" : thrown.getClass().getSimpleName();
  }
}
