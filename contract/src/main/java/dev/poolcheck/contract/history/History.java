package dev.poolcheck.contract.history;

import dev.poolcheck.Trait;
import dev.poolcheck.contract.scenario.PoolSettings;
import dev.poolcheck.contract.scenario.Scenario;
import dev.poolcheck.contract.stage.ThreadState;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The recorded events of one trial. Only a {@link HistoryRecorder} adds events. */
public final class History {
  /** The logical time of an event that did not occur; later than every event. */
  public static final long NEVER = Long.MAX_VALUE;

  /** The name of the client that submits new tasks after a thread failure. */
  public static final String RECOVERY_CLIENT = "recovery";

  /** The name of the client that queries the state of the quiescent pool. */
  public static final String QUERY_CLIENT = "probe";

  final Scenario scenario;
  final Set<Trait> traits;
  final boolean isExact;
  final List<CallRecord> calls = new ArrayList<>();
  final List<TaskRecord> tasks = new ArrayList<>();
  final List<TaskRunRecord> runs = new ArrayList<>();
  final List<ThreadSnapshot> snapshots = new ArrayList<>();
  final List<Long> threadFailureTimes = new ArrayList<>();
  final Set<SettingKey> readSettings = EnumSet.noneOf(SettingKey.class);
  final IdentityThreadSet clients = new IdentityThreadSet();
  final IdentityThreadSet workers = new IdentityThreadSet();
  volatile boolean isProvedEmpty;
  private final UnsupportedCalls unsupportedCalls = new UnsupportedCalls(calls);

  History(Scenario scenario, Set<Trait> traits, boolean isExact) {
    this.scenario = scenario;
    this.traits = Set.copyOf(traits);
    this.isExact = isExact;
  }

  public Scenario getScenario() {
    return scenario;
  }

  public Set<Trait> getTraits() {
    return traits;
  }

  /** Returns true if the engine controlled time and scheduling, so quiescence is certain. */
  public boolean isExact() {
    return isExact;
  }

  /** Returns the calls, ordered by start time. */
  public List<CallRecord> getCalls() {
    return Collections.unmodifiableList(calls);
  }

  public List<TaskRecord> getTasks() {
    return Collections.unmodifiableList(tasks);
  }

  /** Returns the task runs, ordered by start time. */
  public List<TaskRunRecord> getRuns() {
    return Collections.unmodifiableList(runs);
  }

  public List<ThreadSnapshot> getSnapshots() {
    return Collections.unmodifiableList(snapshots);
  }

  public Optional<ThreadSnapshot> findSnapshot(ThreadSnapshot.Phase phase) {
    return snapshots.stream().filter(snapshot -> snapshot.phase() == phase).findFirst();
  }

  /** Returns the times at which the factory, or the start of one of its threads, failed. */
  public List<Long> getThreadFailureTimes() {
    return Collections.unmodifiableList(threadFailureTimes);
  }

  /** Returns true if a task never ran and a {@code shutdownNow} after sealing returned no task. */
  public boolean isProvedEmpty() {
    return isProvedEmpty;
  }

  public boolean readsSetting(SettingKey setting) {
    return readSettings.contains(setting);
  }

  public UnsupportedCalls getUnsupportedCalls() {
    return unsupportedCalls;
  }

  public SubjectCapabilities getCapabilities() {
    return new SubjectCapabilities(
        readSettings,
        calls.stream()
            .filter(unsupportedCalls::contains)
            .map(call -> call.operation.getVerb())
            .collect(Collectors.toSet()),
        getOwnTimeouts());
  }

  /** Rounds up to milliseconds, as a wait for a deadline is a few clock ticks shorter. */
  private Set<Duration> getOwnTimeouts() {
    return snapshots.stream()
        .filter(snapshot -> snapshot.phase() == ThreadSnapshot.Phase.AFTER_ROUND)
        .flatMap(snapshot -> snapshot.threads().stream())
        .filter(state -> !clients.contains(state.thread()))
        .flatMap(state -> Stream.ofNullable(state.timeout()))
        .map(timeout -> timeout.plusMillis(1).minusNanos(1).truncatedTo(ChronoUnit.MILLIS))
        .filter(PoolSettings::isValidKeepAlive)
        .filter(timeout -> !timeout.equals(scenario.settings().keepAlive()))
        .collect(Collectors.toSet());
  }

  /** Returns how many tasks the sizing policy runs at once before it queues one. */
  public int getEagerWorkerCount(Set<Trait> declaredTraits) {
    if (declaredTraits.contains(Trait.GROWS_BEFORE_QUEUEING) && readsSetting(SettingKey.MAX)) {
      return scenario.settings().max();
    }
    return readsSetting(SettingKey.CORE) ? Math.max(1, scenario.settings().core()) : 1;
  }

  /** Returns the live threads that came from the harness's factory or ran a task. */
  public List<Thread> getKnownWorkers(ThreadSnapshot snapshot) {
    return getPoolThreads(snapshot).stream().filter(workers::contains).toList();
  }

  /** Returns the live threads that have run a task, which excludes a pool's timer thread. */
  public List<Thread> getWorkersThatRanTasks(ThreadSnapshot snapshot) {
    return getPoolThreads(snapshot).stream()
        .filter(thread -> runs.stream().anyMatch(run -> run.thread == thread))
        .toList();
  }

  /** Returns all live threads that the pool started. */
  public List<Thread> getPoolThreads(ThreadSnapshot snapshot) {
    return snapshot.threads().stream()
        .filter(ThreadState::isAlive)
        .map(ThreadState::thread)
        .filter(thread -> !clients.contains(thread))
        .toList();
  }

  /** Returns one line per task, with its outcome. */
  public List<String> summarizeTasks() {
    return tasks.stream()
        .map(task -> task + " (" + task.submission + "): " + describeTaskOutcome(task))
        .toList();
  }

  private String describeTaskOutcome(TaskRecord task) {
    if (!task.runs.isEmpty()) {
      TaskRunRecord run = task.runs.get(0);
      return task.runs.size() > 1
          ? "ran " + task.runs.size() + " times"
          : (run.endTime == NEVER ? "still running on " : "ran on ") + run.thread.getName();
    }
    if (task.isRejected() || task.isRejectedThroughFuture()) {
      return "rejected";
    }
    if (task.futureState instanceof FutureState.Cancelled) {
      return "cancelled";
    }
    if (calls.stream()
        .anyMatch(
            call ->
                call.result instanceof List<?> returnedTasks
                    && returnedTasks.stream().anyMatch(task::isListedAs))) {
      return "returned by shutdownNow";
    }
    return task.submission.hasReturnedNormally() ? "accepted, not run" : "not run";
  }
}
