package dev.poolcheck.explorer.runtime;

import dev.poolcheck.explorer.runtime.ExecutionListener.Event;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The hooks that {@code JdkPatches} inserts at the entry of JDK methods, where they apply to every
 * caller. A result that is true, non-null or non-negative is returned instead of running the body.
 */
public final class ThreadHooks {

  private ThreadHooks() {}

  public static boolean start(Thread thread) {
    if (thread instanceof CarrierThread) {
      return false;
    }
    ManagedThread currentThread = CarrierThread.getManagedThread();
    if (currentThread != null && !currentThread.inIgnoredSection) {
      ThreadOperations.startThread(currentThread, thread);
      return true;
    }
    if (currentThread != null
        && !currentThread.execution.isOver()
        && isStartedByInstrumentedCode()) {
      ThreadOperations.startPersistentThread(currentThread, thread);
      return true;
    }
    ExplorerSession.getInstance().uncontrolledThreads.onNativeStart(thread);
    return false;
  }

  /** The JDK's own service threads block in ways that the scheduler cannot see. */
  private static boolean isStartedByInstrumentedCode() {
    for (StackTraceElement frame : new Throwable().getStackTrace()) {
      String name = frame.getClassName();
      boolean isStartFrame =
          name.equals(ThreadHooks.class.getName())
              || name.equals(Thread.class.getName())
              || frame.getMethodName().equals("start");
      if (!isStartFrame) {
        String module = frame.getModuleName();
        return module == null
            || name.startsWith("java.util.concurrent.")
            || name.equals("java.util.Timer");
      }
    }
    return false;
  }

  /** A virtual thread that was made outside the execution. */
  public static void startVirtual(Thread thread) {
    ExplorerSession.getInstance().uncontrolledThreads.onNativeStart(thread);
  }

  /** In an execution a virtual thread is an ordinary daemon, which the scheduler can control. */
  public static @Nullable Thread newVirtualThread(@Nullable String name, Runnable task) {
    if (CarrierThread.getScheduledThread() == null) {
      return null;
    }
    Thread thread = new Thread(task, name == null ? "" : name);
    thread.setDaemon(true);
    return thread;
  }

  @SuppressWarnings("ReferenceEquality")
  public static boolean interrupt(Thread thread) {
    ManagedThread currentThread = CarrierThread.getManagedThread();
    if (currentThread != null && thread == currentThread.carrier) {
      // Uninstrumented code, such as a class loader, restores an interrupt status that it cleared.
      JdkFields.setInterrupted(currentThread.thread, true);
      return true;
    }
    ExplorerSession.getInstance().uncontrolledThreads.onWakeUp(currentThread, thread);
    if (currentThread != null && !currentThread.inIgnoredSection) {
      ThreadOperations.accessInterrupt(currentThread, thread, true);
      currentThread.execution.reportEvent(currentThread, Event.INTERRUPT, thread);
    }
    return false;
  }

  public static void isInterrupted(Thread thread) {
    ManagedThread currentThread = CarrierThread.getScheduledThread();
    if (currentThread != null) {
      ThreadOperations.accessInterrupt(currentThread, thread, false);
    }
  }

  public static void interrupted() {
    ManagedThread currentThread = CarrierThread.getScheduledThread();
    if (currentThread != null) {
      ThreadOperations.accessInterrupt(
          currentThread, currentThread.thread, JdkFields.isInterrupted(currentThread.thread));
    }
  }

  public static boolean isAlive(Thread thread) {
    Thread.State state = getState(thread);
    return state != null && state != Thread.State.TERMINATED;
  }

  public static Thread.@Nullable State getState(Thread thread) {
    ManagedThread currentThread = CarrierThread.getScheduledThread();
    if (currentThread != null) {
      ThreadOperations.readLifecycle(currentThread, thread);
    }
    return threadState(thread);
  }

  public static Thread.@Nullable State threadState(Thread thread) {
    ManagedThread currentThread = CarrierThread.getManagedThread();
    ManagedThread managedThread =
        currentThread == null ? null : currentThread.execution.findThread(thread);
    return managedThread == null ? null : ThreadOperations.getThreadState(managedThread);
  }

  /** The root group records an uncaught throwable, in place of printing it in each execution. */
  public static boolean uncaughtException(ThreadGroup group, Throwable thrown) {
    ManagedThread currentThread = CarrierThread.getManagedThread();
    if (currentThread == null || group.getParent() != null) {
      return false;
    }
    // The thread may live on: some pools pass a task's failure to the handler themselves.
    if (!currentThread.execution.isOver()) {
      currentThread.unhandledThrowables.add(thrown);
    }
    return Thread.getDefaultUncaughtExceptionHandler() == null;
  }

  public static int countGroupThreads(ThreadGroup group) {
    ManagedThread currentThread = CarrierThread.getManagedThread();
    return currentThread == null
        ? -1
        : ThreadEnumeration.listLiveThreads(currentThread, group, true).size();
  }

  public static int enumerateGroupTree(ThreadGroup group, Thread[] target) {
    return enumerateGroup(group, target, true);
  }

  public static int enumerateGroup(ThreadGroup group, Thread[] target, boolean recurse) {
    ManagedThread currentThread = CarrierThread.getManagedThread();
    return currentThread == null
        ? -1
        : ThreadEnumeration.copyLiveThreads(currentThread, group, target, recurse);
  }

  public static boolean interruptGroup(ThreadGroup group) {
    ManagedThread currentThread = CarrierThread.getManagedThread();
    if (currentThread != null) {
      for (Thread thread : ThreadEnumeration.listLiveThreads(currentThread, group, true)) {
        thread.interrupt();
      }
    }
    return currentThread != null;
  }

  public static @Nullable Map<Thread, StackTraceElement[]> getAllStackTraces() {
    ManagedThread currentThread = CarrierThread.getManagedThread();
    return currentThread == null ? null : ThreadEnumeration.getAllStackTraces(currentThread);
  }

  public static StackTraceElement @Nullable [] getStackTrace(Thread thread) {
    ManagedThread currentThread = CarrierThread.getManagedThread();
    ManagedThread managedThread =
        currentThread == null ? null : currentThread.execution.findThread(thread);
    return managedThread == null ? null : ThreadEnumeration.getStackTrace(managedThread);
  }

  /** Moves {@code RuntimeMXBean.getUptime} by as much as virtual time differs from real time. */
  public static long adjustUptime(long realUptimeMillis) {
    if (CarrierThread.getManagedThread() == null) {
      return realUptimeMillis;
    }
    ExplorerSession session = ExplorerSession.getInstance();
    if (session.jvmStartMillis == 0) {
      session.jvmStartMillis = System.currentTimeMillis() - realUptimeMillis;
    }
    return JdkMethodReplacements.currentTimeMillis() - session.jvmStartMillis;
  }

  /** A JDK method whose effect on managed threads, or view of them, is not modelled. */
  public static void reportUnmodelledCall(String method) {
    ManagedThread currentThread = CarrierThread.getManagedThread();
    if (currentThread != null) {
      currentThread.execution.markUncontrolled(
          "The execution called " + method + ", which the scheduler does not model");
    }
  }

  public static void reportSerializableReference(String method) {
    ExplorerSession.getInstance()
        .uncontrolledThreads
        .reportBypass("A serializable method reference to " + method + " bypasses the scheduler");
  }

  public static long replaceThreadId(long real) {
    ManagedThread currentThread = CarrierThread.getScheduledThread();
    return currentThread == null ? real : currentThread.execution.nextThreadId();
  }

  public static boolean seedThreadLocalRandom() {
    ManagedThread currentThread = CarrierThread.getScheduledThread();
    if (currentThread != null) {
      JdkFields.seedThreadLocalRandom(currentThread.thread, currentThread.execution.dataRandom);
    }
    return currentThread != null;
  }

  /** The object's hash code is about to be asked for. */
  public static void beforeHashCode(@Nullable Object object) {
    ManagedThread currentThread = CarrierThread.getScheduledThread();
    if (currentThread != null && object != null) {
      IdentityHashSeeder.seedHash(object, currentThread);
    }
  }

  /** Returns the managed thread that {@code thread} carries, or else {@code thread}. */
  public static Thread toLogicalThread(Thread thread) {
    return thread instanceof CarrierThread carrier && carrier.managedThread != null
        ? carrier.managedThread.thread
        : thread;
  }
}
