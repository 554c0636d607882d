package dev.poolcheck.explorer.trace;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Gives threads reproducible display names. A pool's own names contain counters and hashes. */
final class ThreadNameMapper {
  // Not a map: hashing a thread here would change the hash that the execution gives it.
  private final List<Thread> threads = new ArrayList<>();
  private final List<String> names = new ArrayList<>();
  private int unnamedCount;

  /** Maps thread names to display names, omitting names that are ambiguous in a message. */
  Map<String, String> getDisplayNames() {
    Map<String, String> shown = new HashMap<>();
    List<String> own = threads.stream().map(Thread::getName).toList();
    for (int i = 0; i < own.size(); i++) {
      if (!own.get(i).matches("|task-\\d+") && Collections.frequency(own, own.get(i)) == 1) {
        shown.put(own.get(i), names.get(i));
      }
    }
    return shown;
  }

  @SuppressWarnings("ReferenceEquality")
  String getDisplayName(Thread thread) {
    for (int i = 0; i < threads.size(); i++) {
      if (threads.get(i) == thread) {
        return names.get(i);
      }
    }
    String name = thread.getName();
    if (!name.matches("worker-\\d+|[\\p{L}_][\\p{L} _-]*") || names.contains(name)) {
      name = "thread-" + ++unnamedCount;
    }
    threads.add(thread);
    names.add(name);
    return name;
  }
}
