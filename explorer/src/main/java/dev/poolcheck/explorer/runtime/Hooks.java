package dev.poolcheck.explorer.runtime;

import dev.poolcheck.explorer.runtime.ExecutionListener.Event;
import org.jspecify.annotations.Nullable;

/**
 * The hooks that instrumentation inserts into method bodies. A method calls {@link
 * #getScheduledThread} once and passes the result to each other hook. The result is null outside an
 * execution and in an ignored section, and the hooks then do nothing.
 *
 * <p>An <em>ignored section</em> runs with no scheduling points and no trace events. Pass the
 * result of {@link #getScheduledThread} to {@link #enterIgnoredSection} and {@link
 * #leaveIgnoredSection}: a nested section gets null, so only the outermost pair has an effect.
 * Source code leaves in a {@code finally} block. Around an instrumented call there is none, so
 * every exception handler leaves the section.
 */
public final class Hooks {
  /** The access target of every static field. */
  private static final Object STATIC_FIELD_OWNER = new Object();

  private Hooks() {}

  public static @Nullable ManagedThread getScheduledThread() {
    return CarrierThread.getScheduledThread();
  }

  public static void enterIgnoredSection(@Nullable ManagedThread currentThread) {
    if (currentThread != null) {
      currentThread.inIgnoredSection = true;
    }
  }

  public static void leaveIgnoredSection(@Nullable ManagedThread currentThread) {
    if (currentThread != null) {
      currentThread.inIgnoredSection = false;
    }
  }

  /** Runs first in each exception handler: {@code thrown} may come from an ignored section. */
  public static void onHandlerEntry(Throwable thrown, @Nullable ManagedThread currentThread) {
    if (currentThread != null) {
      leaveIgnoredSection(currentThread);
      currentThread.execution.reportEvent(currentThread, Event.CATCH, thrown);
    }
  }

  /** Runs first in a {@code catch} block, which must not stop an aborted thread from unwinding. */
  public static void onCatchEntry(Throwable thrown, @Nullable ManagedThread currentThread) {
    onHandlerEntry(thrown, currentThread);
    if (currentThread != null && currentThread.execution.isOver()) {
      throw new ExecutionAbortedError();
    }
  }

  public static void onLoopIteration(@Nullable ManagedThread currentThread) {
    if (currentThread != null) {
      currentThread.execution.scheduler.countLoopIteration(currentThread);
    }
  }

  // The next four sample a loop's state. See LoopProgressDetector.

  public static void compareInts(
      int left, int right, @Nullable ManagedThread currentThread, int locationId) {
    if (currentThread != null && currentThread.spinDetector.loopProgress != null) {
      currentThread.spinDetector.loopProgress.sampleComparison(locationId, left, right, false);
    }
  }

  public static void compareLongs(
      long left, long right, @Nullable ManagedThread currentThread, int locationId) {
    if (currentThread != null && currentThread.spinDetector.loopProgress != null) {
      currentThread.spinDetector.loopProgress.sampleComparison(locationId, left, right, true);
    }
  }

  public static void advanceIterator(
      @Nullable Object iterator, @Nullable ManagedThread currentThread, int locationId) {
    if (currentThread != null && currentThread.spinDetector.loopProgress != null) {
      currentThread.spinDetector.loopProgress.sampleIterator(locationId, iterator);
    }
  }

  public static void visitNode(
      @Nullable Object node, @Nullable ManagedThread currentThread, int locationId) {
    if (currentThread != null && currentThread.spinDetector.loopProgress != null) {
      currentThread.spinDetector.loopProgress.sampleNode(locationId, node);
    }
  }

  public static void beforeVolatileAccess(
      @Nullable Object owner, @Nullable ManagedThread currentThread, int locationId) {
    if (currentThread != null) {
      CodeLocation location = CodeLocation.getById(locationId);
      currentThread.execution.scheduleAccess(
          currentThread, resolveTarget(owner), location.field(), location.writes(), locationId);
    }
  }

  /** Records happens-before for a fence or a volatile access that is no scheduling point. */
  public static void beforeOrderingAccess(
      @Nullable Object owner, @Nullable ManagedThread currentThread, int locationId) {
    if (currentThread != null) {
      CodeLocation location = CodeLocation.getById(locationId);
      // See MonitorTracker.getOrCreateMonitor.
      ManagedThread ignoredThread =
          location.kind() == CodeLocation.Kind.UNSCHEDULED ? currentThread : null;
      enterIgnoredSection(ignoredThread);
      try {
        currentThread.execution.happensBefore.recordSynchronization(
            currentThread, resolveTarget(owner), location.writes());
      } finally {
        leaveIgnoredSection(ignoredThread);
      }
    }
  }

  public static void beforePlainAccess(
      @Nullable Object owner, @Nullable ManagedThread currentThread, int locationId) {
    if (currentThread != null) {
      CodeLocation location = CodeLocation.getById(locationId);
      currentThread.execution.schedulePlainAccess(
          currentThread, resolveTarget(owner), location.field(), location.writes(), locationId);
    }
  }

  public static void beforeElementAccess(
      @Nullable Object array, int index, @Nullable ManagedThread currentThread, int locationId) {
    if (currentThread != null && array != null) {
      currentThread.execution.schedulePlainAccess(
          currentThread, array, index, CodeLocation.getById(locationId).writes(), locationId);
    }
  }

  private static Object resolveTarget(@Nullable Object owner) {
    return owner == null || owner instanceof Class<?> ? STATIC_FIELD_OWNER : owner;
  }

  /** Subject code is about to call the JDK. */
  public static void beforeCall(
      @Nullable Object receiver, @Nullable ManagedThread currentThread, int locationId) {
    if (currentThread == null) {
      return;
    }
    CodeLocation location = CodeLocation.getById(locationId);
    currentThread.execution.reportEvent(currentThread, Event.CALL, location);
    if (receiver == null || location.kind() != CodeLocation.Kind.COLLECTION_CALL) {
      return;
    }
    CollectionKind kind = CollectionKind.of(currentThread, receiver);
    if (kind == CollectionKind.PLAIN || kind == CollectionKind.CONCURRENT) {
      currentThread.lastCollection = receiver;
    }
    Object target = currentThread.lastCollection == null ? receiver : currentThread.lastCollection;
    switch (kind) {
      case PLAIN, PLAIN_VIEW ->
          currentThread.execution.schedulePlainAccess(
              currentThread, target, location.field(), location.writes(), locationId);
      case CONCURRENT, CONCURRENT_VIEW ->
          currentThread.execution.scheduleAccess(
              currentThread, target, location.field(), location.writes(), locationId);
      case NONE -> {}
    }
  }

  public static void onIntValue(int value, @Nullable ManagedThread currentThread, int locationId) {
    if (currentThread != null && currentThread.execution.listener != null) {
      currentThread.execution.reportValue(currentThread, locationId, value);
    }
  }

  public static void onLongValue(
      long value, @Nullable ManagedThread currentThread, int locationId) {
    if (currentThread != null && currentThread.execution.listener != null) {
      currentThread.execution.reportValue(currentThread, locationId, value);
    }
  }

  public static void onValue(
      @Nullable Object value, @Nullable ManagedThread currentThread, int locationId) {
    if (currentThread != null) {
      currentThread.execution.reportValue(currentThread, locationId, value);
    }
  }

  /** Returns the object for the JVM to lock: in an execution, one that no other thread uses. */
  public static @Nullable Object enterMonitor(
      @Nullable Object object, @Nullable ManagedThread currentThread, int locationId) {
    if (currentThread == null || object == null) {
      return object;
    }
    currentThread.execution.monitors.enterMonitor(currentThread, object, locationId);
    return currentThread;
  }

  public static Object exitMonitor(
      Object object, @Nullable ManagedThread currentThread, int locationId) {
    if (currentThread == null) {
      return object;
    }
    currentThread.execution.monitors.exitMonitor(currentThread, object, locationId);
    return currentThread;
  }

  public static void enterSynchronizer(
      Object synchronizer, @Nullable ManagedThread currentThread, int locationId) {
    if (currentThread == null) {
      return;
    }
    if (currentThread.synchronizerDepth == 0) {
      Execution execution = currentThread.execution;
      CodeLocation location = CodeLocation.getById(locationId);
      if (execution.isFineGrained || location.kind() != CodeLocation.Kind.RELEASE) {
        currentThread.isPendingAcquire =
            !execution.isFineGrained && location.kind() == CodeLocation.Kind.ACQUIRE;
        execution.scheduler.reachSchedulingPoint(
            currentThread, synchronizer, CodeLocation.ANY_FIELD, location.writes(), locationId);
        currentThread.isPendingAcquire = false;
      }
      execution.recordAccess(
          currentThread,
          synchronizer,
          CodeLocation.ANY_FIELD,
          location.writes(),
          CodeLocation.NONE);
      currentThread.synchronizer = synchronizer;
    }
    currentThread.synchronizerDepth++;
  }

  public static void leaveSynchronizer(@Nullable ManagedThread currentThread) {
    if (currentThread != null && --currentThread.synchronizerDepth == 0) {
      currentThread.synchronizer = null;
    }
  }
}
