package dev.poolcheck.contract.history;

import java.util.ArrayList;
import java.util.List;

/** A small identity set of threads. It calls no method that a subject could override. */
final class IdentityThreadSet {
  private final List<Thread> threads = new ArrayList<>();

  void add(Thread thread) {
    if (!contains(thread)) {
      threads.add(thread);
    }
  }

  boolean contains(Thread thread) {
    for (Thread member : threads) {
      if (member == thread) {
        return true;
      }
    }
    return false;
  }
}
