package dev.poolcheck.explorer.trace;

import dev.poolcheck.explorer.runtime.CodeLocation;
import dev.poolcheck.explorer.runtime.OperationName;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One field access or JDK call by the subject. Context switches split it into several events. */
final class TracedOperation {
  enum ResultKind {
    NONE,
    /** The value was read or returned. */
    RETURNED,
    WRITTEN,
    THROWN
  }

  record Result(ResultKind kind, TracedValue value) {
    static final Result NONE = new Result(ResultKind.NONE, TracedValue.NONE);
  }

  private static final Set<String> QUERY_METHODS =
      Set.of("size", "isEmpty", "peek", "contains", "remainingCapacity");
  private static final Set<String> LOCK_METHODS = Set.of("lock", "lockInterruptibly", "fullyLock");
  private static final Set<String> UNLOCK_METHODS = Set.of("unlock", "fullyUnlock");

  final OperationName name;

  /** Null for a call that is known only from the stack. */
  final @Nullable CodeLocation location;

  Result result = Result.NONE;
  @Nullable TraceEvent first;
  @Nullable TraceEvent last;

  TracedOperation(OperationName name, @Nullable CodeLocation location) {
    this.name = name;
    this.location = location;
  }

  boolean isQuery() {
    return isCallOf(QUERY_METHODS);
  }

  boolean isLockOrUnlock() {
    return isCallOf(LOCK_METHODS) || isUnlock();
  }

  boolean isUnlock() {
    return isCallOf(UNLOCK_METHODS);
  }

  private boolean isCallOf(Set<String> methodNames) {
    return name.isCall() && methodNames.contains(name.member());
  }
}
