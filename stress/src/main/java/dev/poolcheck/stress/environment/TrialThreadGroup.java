package dev.poolcheck.stress.environment;

import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The threads of one {@link StressTrialRunner}. A thread inherits its creator's group, so the group
 * also contains the threads of a subject that ignores the harness's {@code ThreadFactory}, and
 * receives their uncaught exceptions.
 */
final class TrialThreadGroup extends ThreadGroup {
  /** Threads that ran the harness's code. {@link #enumerate} does not return virtual threads. */
  private final Set<Thread> registeredThreads = ConcurrentHashMap.newKeySet();

  private final Map<Thread, Throwable> uncaughtExceptions = new ConcurrentHashMap<>();

  TrialThreadGroup() {
    super("poolcheck-trial");
  }

  @Override
  public void uncaughtException(Thread thread, Throwable exception) {
    uncaughtExceptions.put(thread, exception);
  }

  void registerCurrentThread() {
    registeredThreads.add(Thread.currentThread());
  }

  Map<Thread, Throwable> getUncaughtExceptions() {
    return uncaughtExceptions;
  }

  /**
   * Returns every live thread, and every terminated one that registered or threw since the last
   * {@link #removeTerminatedThreads}.
   */
  Set<Thread> getThreads() {
    Thread[] buffer = new Thread[16];
    int threadCount = enumerate(buffer);
    while (threadCount == buffer.length) {
      buffer = new Thread[buffer.length * 4];
      threadCount = enumerate(buffer);
    }
    Set<Thread> threads = new LinkedHashSet<>(Arrays.asList(buffer).subList(0, threadCount));
    threads.addAll(registeredThreads);
    threads.addAll(uncaughtExceptions.keySet());
    return threads;
  }

  void removeTerminatedThreads() {
    registeredThreads.removeIf(thread -> !thread.isAlive());
    uncaughtExceptions.clear();
  }
}
