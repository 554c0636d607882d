package dev.poolcheck.benchmarks.pool;

import java.util.ArrayList;
import java.util.List;

/**
 * One workload. Each submitter submits {@code burstSize} tasks, waits for all of them, and repeats.
 *
 * @param methodName {@code execute} or {@code submit}
 * @param taskMicros the CPU time of one task
 */
record Workload(
    String methodName,
    int submitterCount,
    int workerCount,
    int burstSize,
    int taskMicros,
    boolean isBounded) {
  /**
   * Returns the combinations of submitter count, burst size and task length. The method, worker
   * count and bound alternate among them, because all 216 combinations would take hours.
   */
  static List<Workload> getAllWorkloads() {
    List<Workload> workloads = new ArrayList<>();
    for (int taskMicros : List.of(0, 1, 100)) {
      for (int burstSize : List.of(1, 100, 10_000)) {
        for (int submitterCount : List.of(1, 2, 8)) {
          int index = workloads.size();
          // A burst of a second or more would exceed an iteration.
          if (taskMicros * burstSize < 1_000_000) {
            String methodName = index % 2 == 0 ? "execute" : "submit";
            int workerCount = index / 2 % 2 == 0 ? 2 : 16;
            workloads.add(
                new Workload(
                    methodName,
                    submitterCount,
                    workerCount,
                    burstSize,
                    taskMicros,
                    index / 4 % 2 == 1));
          }
        }
      }
    }
    return workloads;
  }

  boolean hasShortTasks() {
    return taskMicros <= 1;
  }

  String getLabel() {
    return "%s s=%d w=%d burst=%d %dus %s"
        .formatted(
            methodName,
            submitterCount,
            workerCount,
            burstSize,
            taskMicros,
            isBounded ? "bounded" : "unbounded");
  }
}
