package dev.poolcheck.explorer.strategy;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The threads of an execution at one scheduling decision. Lists are in order of thread index. */
public interface SchedulingPoint {
  /** Returns the threads that may run next. The list is never empty. */
  List<ThreadView> getEnabledThreads();

  /** Returns the threads that have not ended, enabled or not. */
  List<ThreadView> getLiveThreads();

  /** Returns the thread that ran the last step, or null if that step ended it. */
  @Nullable ThreadView getCurrentThread();
}
