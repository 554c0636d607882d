package dev.poolcheck.lincheck;

import java.util.HashSet;
import java.util.Set;

/** A sequential set. Its size must be exact, because the pool's sizing decisions use it. */
public final class WorkerSetSpecification {
  private final Set<Integer> workers = new HashSet<>();

  public boolean add(int worker) {
    return workers.add(worker);
  }

  public boolean remove(int worker) {
    return workers.remove(worker);
  }

  public boolean contains(int worker) {
    return workers.contains(worker);
  }

  public int size() {
    return workers.size();
  }
}
