package dev.poolcheck.flaws.published.counting;

import java.util.AbstractSet;
import java.util.Iterator;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** A concurrent set whose size counts calls, whether or not they changed it (CNT-01). */
public final class PublishedWorkerSet<T> extends AbstractSet<T> {
  private final Set<T> members = ConcurrentHashMap.newKeySet();
  private final AtomicInteger count = new AtomicInteger();

  /** Creates an empty set. */
  public PublishedWorkerSet() {}

  @Override
  public boolean add(T member) {
    count.incrementAndGet();
    return members.add(member);
  }

  @Override
  public boolean remove(Object member) {
    count.decrementAndGet();
    return members.remove(member);
  }

  @Override
  public int size() {
    return count.get();
  }

  @Override
  public Iterator<T> iterator() {
    return members.iterator();
  }
}
