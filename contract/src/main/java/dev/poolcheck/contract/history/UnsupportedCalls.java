package dev.poolcheck.contract.history;

import dev.poolcheck.Subject;
import dev.poolcheck.contract.operation.Execute;
import dev.poolcheck.contract.operation.FutureOperation;
import dev.poolcheck.contract.operation.Operation;
import dev.poolcheck.contract.operation.OperationContext;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Distinguishes an unsupported operation from a crash. An {@link UnsupportedOperationException}
 * means "unsupported" unless the operation is {@code execute}, the exception is accidental, or
 * another call of the operation returned: in this history, or in a control trial that followed it.
 */
public final class UnsupportedCalls {
  /** Any library's immutable collection throws from one of these methods. */
  private static final Set<String> COLLECTION_MUTATORS =
      Set.of(
          "add",
          "addAll",
          "addFirst",
          "addLast",
          "clear",
          "compute",
          "computeIfAbsent",
          "computeIfPresent",
          "merge",
          "put",
          "putAll",
          "putIfAbsent",
          "remove",
          "removeAll",
          "removeFirst",
          "removeIf",
          "removeLast",
          "replace",
          "replaceAll",
          "retainAll",
          "set",
          "setValue",
          "sort");

  /** These throw for a pool that lacks an interface, or a subject that lacks an override. */
  private static final Set<String> HARNESS_CLASSES =
      Set.of(Subject.class.getName(), OperationContext.class.getName());

  private final List<CallRecord> calls;
  private volatile Set<String> controlVerbs = Set.of();

  UnsupportedCalls(List<CallRecord> calls) {
    this.calls = calls;
  }

  /** Returns true if {@code call} threw because the pool does not support its operation. */
  public boolean contains(CallRecord call) {
    return call.thrown instanceof UnsupportedOperationException
        && !(call.operation instanceof Execute)
        && !getReturnedVerbs().contains(call.operation.getVerb())
        && findOrigin(call).filter(UnsupportedCalls::isAccidental).isEmpty();
  }

  /** Returns the verbs of which a call on the pool returned normally. */
  public Set<String> getReturnedVerbs() {
    Stream<String> verbs =
        calls.stream()
            .filter(
                call ->
                    call.hasReturnedNormally()
                        && (call.targetTask != null
                            || !(call.operation instanceof FutureOperation)))
            .map(call -> call.operation.getVerb());
    return Stream.concat(verbs, controlVerbs.stream()).collect(Collectors.toSet());
  }

  /**
   * Returns the scenario's operations that need a control trial, as the subject's code threw on
   * each of their calls. The final queries are excluded: every trial makes them, supported or not.
   */
  public List<Operation> getUnconfirmedOperations() {
    return calls.stream()
        .filter(call -> !call.callerName.equals(History.QUERY_CLIENT) && contains(call))
        .filter(
            call ->
                findOrigin(call)
                    .filter(frame -> HARNESS_CLASSES.contains(frame.getClassName()))
                    .isEmpty())
        .map(CallRecord::getOperation)
        .distinct()
        .toList();
  }

  /**
   * Records which operations returned in {@code control}, a trial on another pool of the subject.
   */
  public void addControlTrial(History control) {
    controlVerbs =
        Stream.concat(
                controlVerbs.stream(), control.getUnsupportedCalls().getReturnedVerbs().stream())
            .collect(Collectors.toSet());
  }

  private static Optional<StackTraceElement> findOrigin(CallRecord call) {
    return Optional.ofNullable(call.thrown)
        .flatMap(thrown -> Arrays.stream(thrown.getStackTrace()).findFirst());
  }

  /** In the JDK, only {@code java.util.concurrent} implements the operations themselves. */
  private static boolean isAccidental(StackTraceElement origin) {
    String className = origin.getClassName();
    return COLLECTION_MUTATORS.contains(origin.getMethodName())
        || (className.startsWith("java.") && !className.startsWith("java.util.concurrent."));
  }
}
