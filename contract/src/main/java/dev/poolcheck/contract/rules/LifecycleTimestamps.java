package dev.poolcheck.contract.rules;

import dev.poolcheck.contract.history.CallRecord;
import dev.poolcheck.contract.history.History;
import dev.poolcheck.contract.operation.AwaitTermination;
import dev.poolcheck.contract.operation.Shutdown;
import dev.poolcheck.contract.operation.StateQuery;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;

/**
 * The logical times of the first lifecycle events; {@link History#NEVER} for one that did not
 * occur.
 *
 * @param shutdownStartTime the first call of {@code isShutdown} or {@code shutdownNow}
 * @param shutdownNowStartTime the first call of {@code shutdownNow}
 * @param terminationReportTime when {@code isTerminated} or {@code awaitTermination} first returned
 *     true
 */
record LifecycleTimestamps(
    long shutdownStartTime,
    long shutdownReturnTime,
    long shutdownNowStartTime,
    long shutdownNowReturnTime,
    long terminationReportTime) {
  static LifecycleTimestamps of(History history) {
    Predicate<CallRecord> isShutdown =
        call ->
            call.getOperation() instanceof Shutdown
                && !history.getUnsupportedCalls().contains(call);
    Predicate<CallRecord> isShutdownNow = isShutdown.and(call -> call.isOperation(Shutdown.NOW));
    return new LifecycleTimestamps(
        findEarliestTime(history, isShutdown, CallRecord::getStartTime),
        findEarliestTime(
            history, isShutdown.and(CallRecord::hasReturnedNormally), CallRecord::getEndTime),
        findEarliestTime(history, isShutdownNow, CallRecord::getStartTime),
        findEarliestTime(
            history, isShutdownNow.and(CallRecord::hasReturnedNormally), CallRecord::getEndTime),
        findEarliestTime(
            history,
            call -> isTerminationQuery(call) && call.hasReturnedValue(true),
            CallRecord::getEndTime));
  }

  private static boolean isTerminationQuery(CallRecord call) {
    return call.isOperation(StateQuery.IS_TERMINATED)
        || call.getOperation() instanceof AwaitTermination;
  }

  static long findEarliestTime(
      History history, Predicate<CallRecord> filter, ToLongFunction<CallRecord> getTime) {
    long earliestTime = History.NEVER;
    for (CallRecord call : history.getCalls()) {
      if (filter.test(call)) {
        earliestTime = Math.min(earliestTime, getTime.applyAsLong(call));
      }
    }
    return earliestTime;
  }
}
