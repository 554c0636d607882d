package dev.poolcheck.explorer.runtime;

import java.util.ArrayList;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * The runtime's view of a {@code SchedulingStrategy}, whose methods these mirror. The public
 * interface cannot be in this package: user code may load it before the agent is attached. Managed
 * threads call these methods in an ignored section. None may throw.
 */
@SuppressWarnings("NonApiType") // C1 inlines calls on ArrayList, but not on List.
public interface DecisionSource {
  void beginExecution(SplittableRandom random);

  boolean selectFineGrained();

  void onThreadStart(ManagedThread thread);

  /**
   * Returns an element of {@code enabledThreads}. {@code currentThread} is null if it has ended.
   */
  ManagedThread selectThread(
      ArrayList<ManagedThread> enabledThreads,
      ArrayList<ManagedThread> liveThreads,
      @Nullable ManagedThread currentThread);

  /** Returns an element of {@code waiters}. */
  ManagedThread selectWaiter(ArrayList<ManagedThread> waiters);
}
