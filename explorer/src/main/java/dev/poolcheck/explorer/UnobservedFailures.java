package dev.poolcheck.explorer;

import dev.poolcheck.explorer.runtime.ManagedThread;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the crashes and deadlocks of spawned threads that the body has not observed. */
final class UnobservedFailures {
  /** What the body last saw of a thread. */
  private record Observation(long stepCount, int throwableCount) {}

  record Crash(String threadName, Throwable thrown) {}

  private final Map<ManagedThread, Observation> observations = new HashMap<>();
  private boolean isVerdictReached;
  private @Nullable Crash crash;
  private @Nullable String deadlock;

  void markObserved(List<ManagedThread> managedThreads) {
    for (ManagedThread managedThread : managedThreads) {
      observations.put(
          managedThread,
          new Observation(
              managedThread.getStepCount(), managedThread.getUnhandledThrowables().size()));
    }
  }

  /** Records the failures so far. Later calls do nothing: what follows is clean-up. */
  void collectFailures(List<ManagedThread> managedThreads) {
    if (isVerdictReached) {
      return;
    }
    isVerdictReached = true;
    for (ManagedThread managedThread : managedThreads) {
      Observation seen = observations.get(managedThread);
      List<Throwable> throwables = managedThread.getUnhandledThrowables();
      int seenCount = seen == null ? 0 : seen.throwableCount();
      if (crash == null && throwables.size() > seenCount) {
        crash = new Crash(managedThread.getThread().getName(), throwables.get(seenCount));
      }
      if (deadlock == null && (seen == null || seen.stepCount() != managedThread.getStepCount())) {
        deadlock = describeDeadlock(managedThread);
      }
    }
  }

  @Nullable Crash getCrash() {
    return crash;
  }

  @Nullable String getDeadlock() {
    return deadlock;
  }

  /** Follows the wait-for edges from {@code first} to a cycle or a lock of an ended thread. */
  private static @Nullable String describeDeadlock(ManagedThread first) {
    List<ManagedThread> path = new ArrayList<>();
    for (ManagedThread managedThread = first;
        managedThread != null;
        managedThread = managedThread.findAwaitedThread()) {
      boolean isCycle = path.contains(managedThread);
      path.add(managedThread);
      if (isCycle
          || (managedThread != first && managedThread.getState() == ManagedThread.State.ENDED)) {
        return path.stream()
            .map(member -> member.getThread().getName())
            .collect(
                Collectors.joining(
                    " waits for ",
                    "Threads are deadlocked: ",
                    isCycle ? "" : ", which ended while holding a lock"));
      }
    }
    return null;
  }
}
