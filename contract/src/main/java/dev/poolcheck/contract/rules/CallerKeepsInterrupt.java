package dev.poolcheck.contract.rules;

import static dev.poolcheck.contract.rules.SymptomDefinition.byConvention;
import static dev.poolcheck.contract.rules.SymptomDefinition.byJavadoc;

import dev.poolcheck.contract.history.CallRecord;
import dev.poolcheck.contract.history.History;
import dev.poolcheck.contract.history.ThreadSnapshot;
import dev.poolcheck.contract.operation.WaitCondition;
import java.util.List;
import org.jspecify.annotations.Nullable;

final class CallerKeepsInterrupt extends Rule {
  CallerKeepsInterrupt() {
    super(
        new RuleDocumentation(
                "caller-keeps-interrupt",
                "An interrupted blocking call throws, or preserves the interrupt status.",
                """
                A client is interrupted before or during a call. The call must throw `InterruptedException`, or an
                exception caused by one, or end with the interrupt status set. `get`, `invokeAll`, `invokeAny` and
                `awaitTermination` must also stop waiting.

                Not a finding: a task that ran in the caller consumed the interrupt.
                """,
                byJavadoc(
                    "interrupt-swallowed",
                    "`get`, `invokeAll`, `invokeAny` or `awaitTermination` clears the interrupt status and does not throw."),
                byConvention(
                    "interrupt-swallowed",
                    "Another call, such as `execute` or `shutdown`, does so."),
                byJavadoc(
                    "interrupt-ignored",
                    "`get`, `invokeAll`, `invokeAny` or `awaitTermination` keeps waiting after an interrupt."))
            .withReferences(List.of("ERR00-J"), 390));
  }

  @Override
  void verifyHistory(HistoryAnalysis analysis, ViolationCollector collector) {
    for (CallRecord call : analysis.getHistory().getCalls()) {
      long interruptTime = getInterruptTime(analysis, call);
      if (interruptTime == History.NEVER
          || !call.getOperation().callsPool()
          || analysis.hasRunTaskInside(call)) {
        continue;
      }
      boolean isInterruptible =
          call.waitsFor(WaitCondition.FUTURE)
              || call.waitsFor(WaitCondition.TERMINATION)
              || TaskAccounting.isBulkSubmission(call);
      if (call.getEndTime() != History.NEVER) {
        collector.checkCondition(
            call.wasInterruptedAtEnd() || reportsInterrupt(call.getThrown()),
            "interrupt-swallowed",
            isInterruptible ? Basis.JAVADOC : Basis.CONVENTION,
            () ->
                call
                    + " was interrupted, and ended with the interrupt status cleared and no InterruptedException.");
      }
      if (isInterruptible) {
        for (ThreadSnapshot snapshot : analysis.getQuiescentSnapshots()) {
          collector.checkAtSnapshot(
              snapshot,
              snapshot.time() < interruptTime || !call.isPendingAt(snapshot.time()),
              "interrupt-ignored",
              () -> call + " was interrupted, and keeps waiting.");
        }
      }
    }
  }

  private static long getInterruptTime(HistoryAnalysis analysis, CallRecord call) {
    return call.wasInterruptedAtStart()
        ? call.getStartTime()
        : analysis
            .findInterruptsOf(call)
            .filter(
                interrupt ->
                    call.getStartTime() < interrupt.getStartTime()
                        && interrupt.getEndTime() < call.getEndTime())
            .mapToLong(CallRecord::getEndTime)
            .min()
            .orElse(History.NEVER);
  }

  private static boolean reportsInterrupt(@Nullable Throwable thrown) {
    return thrown instanceof InterruptedException
        || (thrown != null && thrown.getCause() instanceof InterruptedException);
  }
}
