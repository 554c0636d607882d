package dev.poolcheck.pool.counting;

import java.util.AbstractSet;
import java.util.Collections;
import java.util.Iterator;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A concurrent set with an exact size counter, because the size of a {@link ConcurrentHashMap} is
 * only an estimate while it changes. Neither {@link #size} nor iteration takes a lock. The iterator
 * is weakly consistent and cannot remove.
 */
public final class WorkerSet<T> extends AbstractSet<T> {
  private final Set<T> members = ConcurrentHashMap.newKeySet();
  private final AtomicInteger count = new AtomicInteger();

  /** Creates an empty set. */
  public WorkerSet() {}

  @Override
  public synchronized boolean add(T member) {
    boolean added = members.add(member);
    if (added) {
      count.incrementAndGet();
    }
    return added;
  }

  @Override
  public synchronized boolean remove(Object member) {
    boolean removed = members.remove(member);
    if (removed) {
      count.decrementAndGet();
    }
    return removed;
  }

  @Override
  public synchronized boolean contains(Object member) {
    return members.contains(member);
  }

  @Override
  public int size() {
    return count.get();
  }

  @Override
  public Iterator<T> iterator() {
    return Collections.unmodifiableSet(members).iterator();
  }
}
