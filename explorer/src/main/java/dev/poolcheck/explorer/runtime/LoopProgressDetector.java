package dev.poolcheck.explorer.runtime;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Distinguishes a long finite loop from a spin by looking for a loop variant in one thread: a
 * comparison whose operands converge, an iterator that advances, or a traversal that reaches new
 * nodes.
 *
 * <p>A <em>run</em> is a series of samples at one code location, each of which advanced. Only a
 * long run is evidence, so the short inner loops of an infinite outer loop are not. All amounts of
 * work are in the units of {@link SpinDetector}.
 */
final class LoopProgressDetector {
  /** A loop with more iterations left, such as up to {@code Integer.MAX_VALUE}, is a spin. */
  private static final long MAX_REMAINING_ITERATIONS = 1 << 27;

  /** After this many long runs at one location, only an enclosing loop can supply evidence. */
  private static final int MAX_LONG_RUNS = 16;

  /** How long evidence stays valid, in multiples of {@code minRunWork}. */
  private static final int EVIDENCE_LIFETIME = 32;

  private static final class Run {
    long startWork;
    long sampleCount;
    boolean isLong;
    int longRunCount;
    long distance;
    long clockReadCount;
    @Nullable Object anchor;
  }

  private final long minRunWork;
  private @Nullable Run[] runsBySite = new Run[0];
  private long work;
  private long evidenceExpiry = -1;
  private long clockReadCount;

  LoopProgressDetector(long minRunWork) {
    this.minRunWork = minRunWork;
  }

  boolean hasProgress() {
    return work <= evidenceExpiry;
  }

  void addWork(int units) {
    work += units;
  }

  void countClockRead() {
    clockReadCount++;
  }

  /**
   * @param mayBeTime whether the operands may be clock readings. A spin on the clock converges too,
   *     but it is cheaper to advance the clock than to run it.
   */
  void sampleComparison(int locationId, long left, long right, boolean mayBeTime) {
    Run run = getRun(locationId);
    long distance = Math.abs(left - right);
    long decrease = run.distance - distance;
    boolean hasAdvanced =
        distance >= 0
            && decrease > 0
            && distance / MAX_REMAINING_ITERATIONS < decrease
            && !(mayBeTime && run.clockReadCount != clockReadCount);
    run.distance = distance;
    run.clockReadCount = clockReadCount;
    recordSample(run, hasAdvanced);
  }

  void sampleIterator(int locationId, @Nullable Object iterator) {
    Run run = getRun(locationId);
    recordSample(run, iterator == run.anchor);
    run.anchor = iterator;
  }

  /** Brent's cycle detection: the anchor moves at each power of two. */
  void sampleNode(int locationId, @Nullable Object node) {
    Run run = getRun(locationId);
    recordSample(run, node != null && node != run.anchor);
    if (Long.bitCount(run.sampleCount) == 1) {
      run.anchor = node;
    }
  }

  private void recordSample(Run run, boolean hasAdvanced) {
    if (!hasAdvanced || run.sampleCount == 0) {
      run.startWork = work;
      run.sampleCount = 0;
      run.longRunCount += run.isLong ? 1 : 0;
      run.isLong = false;
    }
    run.sampleCount++;
    if (work - run.startWork >= minRunWork && run.longRunCount < MAX_LONG_RUNS) {
      run.isLong = true;
      evidenceExpiry = work + EVIDENCE_LIFETIME * minRunWork;
    }
  }

  private Run getRun(int locationId) {
    if (locationId >= runsBySite.length) {
      runsBySite = Arrays.copyOf(runsBySite, locationId + 1);
    }
    Run run = runsBySite[locationId];
    if (run == null) {
      run = new Run();
      runsBySite[locationId] = run;
    }
    return run;
  }
}
