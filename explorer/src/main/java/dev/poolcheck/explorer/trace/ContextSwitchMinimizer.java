package dev.poolcheck.explorer.trace;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Reorders events to reduce context switches. Dependent events keep their order, so the result is
 * an equivalent schedule.
 */
final class ContextSwitchMinimizer {
  /** A larger epoch keeps its order, because finding dependencies takes quadratic time. */
  private static final int MAX_EVENT_COUNT = 3_000;

  private final List<TraceEvent> events;

  /** For each event, the earlier ones of other threads that it depends on. */
  private final List<List<Integer>> dependencies = new ArrayList<>();

  private final Map<String, List<Integer>> pendingByThread = new LinkedHashMap<>();
  private final boolean[] isEmitted;

  private ContextSwitchMinimizer(List<TraceEvent> events) {
    this.events = events;
    isEmitted = new boolean[events.size()];
    for (int i = 0; i < events.size(); i++) {
      TraceEvent event = events.get(i);
      List<Integer> earlier = new ArrayList<>();
      for (int j = 0; j < i; j++) {
        if (!events.get(j).thread.equals(event.thread) && event.dependsOn(events.get(j))) {
          earlier.add(j);
        }
      }
      dependencies.add(earlier);
      pendingByThread.computeIfAbsent(event.thread, thread -> new ArrayList<>()).add(i);
    }
  }

  static List<TraceEvent> reorderEvents(List<TraceEvent> all) {
    List<TraceEvent> ordered = new ArrayList<>();
    int from = 0;
    for (int to = 1; to <= all.size(); to++) {
      if (to == all.size() || all.get(to).epoch != all.get(from).epoch) {
        List<TraceEvent> epoch = all.subList(from, to);
        ordered.addAll(
            epoch.size() > MAX_EVENT_COUNT
                ? epoch
                : new ContextSwitchMinimizer(epoch).orderEpoch());
        from = to;
      }
    }
    return ordered;
  }

  private List<TraceEvent> orderEpoch() {
    List<TraceEvent> ordered = new ArrayList<>();
    while (ordered.size() < events.size()) {
      List<Integer> run = selectNextRun();
      for (int index : run) {
        isEmitted[index] = true;
        ordered.add(events.get(index));
      }
      run.clear(); // A sublist view, so this removes them from pendingByThread.
    }
    return ordered;
  }

  /** Returns the longest ready run that splits no operation, or else the earliest ready run. */
  private List<Integer> selectNextRun() {
    List<Integer> best = List.of();
    List<Integer> earliest = List.of();
    for (List<Integer> pending : pendingByThread.values()) {
      int ready = 0;
      while (ready < pending.size() && isReady(pending.get(ready))) {
        ready++;
      }
      if (ready > 0 && (earliest.isEmpty() || pending.get(0) < earliest.get(0))) {
        earliest = pending.subList(0, ready);
      }
      int whole = ready;
      while (whole > 0 && whole < pending.size() && splitsOperation(pending, whole)) {
        whole--;
      }
      if (whole > best.size()) {
        best = pending.subList(0, whole);
      }
    }
    return best.isEmpty() ? earliest : best;
  }

  private boolean splitsOperation(List<Integer> pending, int at) {
    TraceEvent before = events.get(pending.get(at - 1));
    return before.operation != null
        && before.operation == events.get(pending.get(at)).operation
        && !before.isBlocking();
  }

  private boolean isReady(int index) {
    return dependencies.get(index).stream().allMatch(earlier -> isEmitted[earlier]);
  }
}
