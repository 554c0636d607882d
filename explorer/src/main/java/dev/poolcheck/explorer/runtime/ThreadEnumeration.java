package dev.poolcheck.explorer.runtime;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Models the JDK methods that reach threads through a group or the JVM. In an execution they see
 * its live threads and no others, in order of starting, so that their results follow the seed.
 */
final class ThreadEnumeration {
  private ThreadEnumeration() {}

  /** A scheduling point. A null {@code group} stands for all groups. */
  @SuppressWarnings("ReferenceEquality")
  static List<Thread> listLiveThreads(
      ManagedThread currentThread, @Nullable ThreadGroup group, boolean recurse) {
    List<Thread> threads = new ArrayList<>();
    // By index: the list may grow at each scheduling point.
    for (int index = 0; index < currentThread.execution.getThreads().size(); index++) {
      ManagedThread managedThread = currentThread.execution.getThreads().get(index);
      boolean isMember =
          group == null
              || group == managedThread.group
              || (recurse && group.parentOf(managedThread.group));
      if (isMember && !currentThread.inIgnoredSection) {
        ThreadOperations.readLifecycle(currentThread, managedThread.thread);
      }
      if (isMember && managedThread.state != ManagedThread.State.ENDED) {
        threads.add(managedThread.thread);
      }
    }
    return threads;
  }

  static int copyLiveThreads(
      ManagedThread currentThread, ThreadGroup group, Thread[] target, boolean recurse) {
    List<Thread> threads = listLiveThreads(currentThread, group, recurse);
    int count = Math.min(threads.size(), target.length);
    for (int index = 0; index < count; index++) {
      target[index] = threads.get(index);
    }
    return count;
  }

  static Map<Thread, StackTraceElement[]> getAllStackTraces(ManagedThread currentThread) {
    Map<Thread, StackTraceElement[]> traces = new LinkedHashMap<>();
    for (Thread thread : listLiveThreads(currentThread, null, true)) {
      ManagedThread managedThread = currentThread.execution.findThread(thread);
      if (managedThread != null) {
        traces.put(thread, getStackTrace(managedThread));
      }
    }
    return traces;
  }

  /** The carrier's frames between the scheduler's above them and the carrier's own below. */
  static StackTraceElement[] getStackTrace(ManagedThread managedThread) {
    List<StackTraceElement> frames = new ArrayList<>();
    if (managedThread.carrier != null && managedThread.state != ManagedThread.State.ENDED) {
      StackTraceElement[] all = getCarrierFrames(managedThread.carrier);
      int index = 0;
      while (index < all.length && !isRuntimeFrame(all[index])) {
        index++;
      }
      for (; index < all.length; index++) {
        if (!isRuntimeFrame(all[index])) {
          frames.add(all[index]);
        }
      }
    }
    return frames.toArray(new StackTraceElement[0]);
  }

  private static StackTraceElement[] getCarrierFrames(CarrierThread carrier) {
    ManagedThread currentThread = Hooks.getScheduledThread();
    Hooks.enterIgnoredSection(currentThread);
    try {
      return carrier.getStackTrace();
    } finally {
      Hooks.leaveIgnoredSection(currentThread);
    }
  }

  private static boolean isRuntimeFrame(StackTraceElement frame) {
    return frame.getClassName().startsWith(ThreadEnumeration.class.getPackageName());
  }
}
