package dev.poolcheck.pool.internal;

import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * The slots of a {@link SegmentedQueue} from {@link #startIndex}, inclusive, to {@link #endIndex},
 * exclusive.
 */
final class Segment {
  /** Small, so that even short tests cross a segment boundary. */
  private static final int MIN_LENGTH = 2;

  private static final int MAX_LENGTH = 256;

  final long startIndex;
  final long endIndex;
  private final AtomicReferenceArray<@Nullable Runnable> slots;
  private final AtomicReference<@Nullable Segment> next = new AtomicReference<>();

  Segment() {
    this(0, MIN_LENGTH);
  }

  private Segment(long startIndex, int length) {
    this.startIndex = startIndex;
    this.endIndex = startIndex + length;
    this.slots = new AtomicReferenceArray<>(length);
  }

  @Nullable Runnable get(long index) {
    return slots.get((int) (index - startIndex));
  }

  boolean compareAndSet(long index, @Nullable Runnable expected, Runnable replacement) {
    return slots.compareAndSet((int) (index - startIndex), expected, replacement);
  }

  /** Returns the next segment, null for the last segment, or this segment once it is unlinked. */
  @Nullable Segment getNext() {
    return next.get();
  }

  void appendSegment() {
    next.compareAndSet(null, new Segment(endIndex, Math.min(2 * slots.length(), MAX_LENGTH)));
  }

  /**
   * Self-links this segment. Otherwise a consumed segment in the old generation would keep all its
   * successors alive.
   */
  void unlink() {
    next.setRelease(this);
  }
}
