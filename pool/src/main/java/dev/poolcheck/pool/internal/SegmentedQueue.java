package dev.poolcheck.pool.internal;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import org.jspecify.annotations.Nullable;

/**
 * A lock-free FIFO task queue: an unbounded sequence of indexed slots, stored as a linked list of
 * array {@link Segment}s. An enqueue or a dequeue is one compare-and-set on a slot, and the two
 * ends share no counter. Invariants:
 *
 * <ul>
 *   <li>A slot changes from null to a task to {@code TAKEN}, by way of {@code TOMBSTONE} if the
 *       task is removed. It is never reused.
 *   <li>Slots are filled in index order. The <em>back</em> is the index of the first null slot, and
 *       the <em>front</em> that of the first slot that is not {@code TAKEN}.
 *   <li>Each end is found by a scan from its hint, which may lag but never exceeds it.
 *   <li>A task is enqueued only at an index below {@code front + capacity}.
 * </ul>
 *
 * <p>Only {@link #offer} allocates, and before it enqueues, so an {@code OutOfMemoryError} loses no
 * task.
 */
final class SegmentedQueue {
  private enum Sentinel implements Runnable {
    TAKEN,
    /** Written by {@link #remove}. Consumes capacity until the preceding tasks are dequeued. */
    TOMBSTONE;

    @Override
    public void run() {
      throw new AssertionError(this + " is a sentinel and must not be run");
    }
  }

  private static final AtomicReferenceFieldUpdater<SegmentedQueue, Segment> HEAD =
      AtomicReferenceFieldUpdater.newUpdater(SegmentedQueue.class, Segment.class, "head");
  private static final AtomicReferenceFieldUpdater<SegmentedQueue, Segment> TAIL =
      AtomicReferenceFieldUpdater.newUpdater(SegmentedQueue.class, Segment.class, "tail");

  private final int capacity;
  private volatile Segment head = new Segment();
  private volatile Segment tail = head; // May lag behind the back, and even behind head.
  private final PaddedLong frontHint = new PaddedLong();
  private final PaddedLong backHint = new PaddedLong();
  private final AtomicInteger tombstoneCount = new AtomicInteger();

  /** Indexes below this are within the capacity, so {@link #offer} rarely reads the front. */
  private volatile long cachedIndexLimit;

  SegmentedQueue(int capacity) {
    this.capacity = capacity;
    cachedIndexLimit = capacity == TaskQueue.UNBOUNDED ? Long.MAX_VALUE : capacity;
  }

  boolean offer(Runnable task) {
    while (true) {
      Segment last = tail;
      long back = scanForBack(last);
      if (back == last.endIndex) {
        if (!advanceTail(last)) {
          last.appendSegment();
        }
      } else if (!isWithinCapacity(back)) {
        return false;
      } else if (last.compareAndSet(back, null, task)) {
        backHint.setRelease(back + 1);
        return true;
      } else {
        SpinWait.backOff();
      }
    }
  }

  @Nullable Runnable poll() {
    while (true) {
      Segment first = head;
      long front = scanForFront(first);
      if (front == first.endIndex) {
        if (advanceHead(first)) {
          continue;
        }
        return null;
      }
      Runnable task = first.get(front);
      if (task == null) {
        return null;
      }
      if (!(task instanceof Sentinel) && first.compareAndSet(front, task, Sentinel.TAKEN)) {
        frontHint.setRelease(front + 1);
        return task;
      }
      SpinWait.backOff();
    }
  }

  boolean remove(Runnable task) {
    for (Segment segment = head; segment != null; segment = getSuccessor(segment)) {
      for (long index = segment.startIndex; index < segment.endIndex; index++) {
        Runnable element = segment.get(index);
        if (element == null) {
          return false;
        }
        if (element == task && segment.compareAndSet(index, task, Sentinel.TOMBSTONE)) {
          tombstoneCount.incrementAndGet();
          return true;
        }
      }
    }
    return false;
  }

  /** Reads the front first: if the back then equals it, the queue was empty between the reads. */
  boolean isEmpty() {
    return findFrontIndex() == findBackIndex();
  }

  /** Exact when quiescent. Reads the back first, so that the result never exceeds the capacity. */
  int size() {
    return (int)
        Math.max(
            0,
            Math.min(findBackIndex() - findFrontIndex() - tombstoneCount.get(), Integer.MAX_VALUE));
  }

  private boolean isWithinCapacity(long index) {
    if (index < cachedIndexLimit) {
      return true;
    }
    long indexLimit = findFrontIndex() + capacity;
    cachedIndexLimit = indexLimit;
    return index < indexLimit;
  }

  private long findFrontIndex() {
    while (true) {
      Segment first = head;
      long front = scanForFront(first);
      if (front < first.endIndex || !advanceHead(first)) {
        return front;
      }
    }
  }

  private long findBackIndex() {
    while (true) {
      Segment last = tail;
      long back = scanForBack(last);
      if (back < last.endIndex || !advanceTail(last)) {
        return back;
      }
    }
  }

  /** Returns the front index, or {@code segment.endIndex} if the front is in a later segment. */
  private long scanForFront(Segment segment) {
    for (long index = Math.max(segment.startIndex, frontHint.get());
        index < segment.endIndex;
        index++) {
      Runnable element = segment.get(index);
      if (!(element instanceof Sentinel)) {
        return index;
      }
      if (element == Sentinel.TOMBSTONE && segment.compareAndSet(index, element, Sentinel.TAKEN)) {
        tombstoneCount.decrementAndGet();
      }
    }
    return segment.endIndex;
  }

  /** Returns the back index, or {@code segment.endIndex} if the back is in a later segment. */
  private long scanForBack(Segment segment) {
    long index = Math.max(segment.startIndex, backHint.get());
    while (index < segment.endIndex && segment.get(index) != null) {
      index++;
    }
    return Math.min(index, segment.endIndex);
  }

  /** Returns false if there is no next segment. */
  private boolean advanceHead(Segment consumed) {
    Segment next = getSuccessor(consumed);
    if (next != null && HEAD.compareAndSet(this, consumed, next)) {
      consumed.unlink();
    }
    return next != null;
  }

  /** Returns false if there is no next segment. */
  private boolean advanceTail(Segment full) {
    Segment next = getSuccessor(full);
    if (next != null) {
      TAIL.compareAndSet(this, full, next);
    }
    return next != null;
  }

  /**
   * Returns the next segment, or {@code head} if {@code segment} is unlinked: all slots before
   * {@code head} are taken.
   */
  private @Nullable Segment getSuccessor(Segment segment) {
    Segment next = segment.getNext();
    return next == segment ? head : next;
  }
}
