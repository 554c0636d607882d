package dev.poolcheck.contract.rules;

import dev.poolcheck.Trait;
import dev.poolcheck.contract.history.CallRecord;
import dev.poolcheck.contract.history.FutureState;
import dev.poolcheck.contract.history.History;
import dev.poolcheck.contract.history.HistoryRecorder;
import dev.poolcheck.contract.history.SettingKey;
import dev.poolcheck.contract.history.TaskRecord;
import dev.poolcheck.contract.history.TaskRunRecord;
import dev.poolcheck.contract.history.ThreadSnapshot;
import dev.poolcheck.contract.operation.FutureOperation;
import dev.poolcheck.contract.operation.InterruptClient;
import dev.poolcheck.contract.operation.InvokeAny;
import dev.poolcheck.contract.operation.Operation;
import dev.poolcheck.contract.operation.OperationRegistry;
import dev.poolcheck.contract.operation.SubmissionOperation;
import dev.poolcheck.contract.operation.TaskKind;
import dev.poolcheck.contract.operation.TestTask;
import dev.poolcheck.contract.scenario.Scenario;
import dev.poolcheck.contract.stage.ThreadState;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * Builds an exact history, one event per method call. It starts no thread. Operations are given as
 * scenario text, threads by name, and tasks by their number in order of submission, from 1. A
 * thread whose name begins with {@code worker} is a pool thread; any other is a client.
 */
final class HistoryBuilder {
  private final HistoryRecorder recorder;
  private final Map<String, ThreadState> threadStates = new LinkedHashMap<>();
  private final Map<String, CallRecord> pendingCalls = new HashMap<>();
  private final Set<String> interruptedClients = new HashSet<>();
  private final List<TestTask> testTasks = new ArrayList<>();
  private final Map<Integer, TaskRunRecord> activeRuns = new HashMap<>();
  private long nowNanos;
  private boolean isOrdered = true;

  /** Takes the text that follows {@code pool} in a scenario as {@code settingsText}. */
  HistoryBuilder(String settingsText, Trait... traits) {
    this(settingsText, EnumSet.allOf(SettingKey.class), Set.of(traits));
  }

  HistoryBuilder() {
    this("core=1 max=1 queue=2");
  }

  private HistoryBuilder(String settingsText, Set<SettingKey> readSettings, Set<Trait> traits) {
    recorder = new HistoryRecorder(Scenario.parse("pool " + settingsText), traits, true, 0);
    readSettings.forEach(recorder::recordSettingRead);
  }

  /** Returns a builder for a subject that reads every setting but the queue capacity. */
  static HistoryBuilder createWithoutQueueCapacity() {
    return new HistoryBuilder(
        "", EnumSet.complementOf(EnumSet.of(SettingKey.QUEUE_CAPACITY)), Set.of());
  }

  History build() {
    return recorder.sealHistory();
  }

  HistoryBuilder applyIf(boolean condition, Consumer<HistoryBuilder> events) {
    if (condition) {
      events.accept(this);
    }
    return this;
  }

  HistoryBuilder advanceTime(long millis) {
    nowNanos += TimeUnit.MILLISECONDS.toNanos(millis);
    return this;
  }

  /** Sets whether later task starts and task results have their happens-before edge. */
  HistoryBuilder setOrdered(boolean isOrdered) {
    this.isOrdered = isOrdered;
    return this;
  }

  /** Starts a call, and adds the tasks that it submits. */
  HistoryBuilder startCall(String client, String operationText) {
    Operation operation = OperationRegistry.findByText(operationText).orElseThrow();
    CallRecord call =
        recorder.recordCallStart(
            client,
            getThread(client),
            operation,
            false,
            nowNanos,
            interruptedClients.contains(client));
    pendingCalls.put(client, call);
    if (operation instanceof SubmissionOperation submission) {
      TaskRecord task = addTask(call, submission.task());
      if (submission.waitsForTasks()) {
        // As in InvokeAny, "invoke-any error" is the one operation whose second task fails too.
        addTask(
            call,
            operation.equals(new InvokeAny(TaskKind.ERROR)) ? TaskKind.ERROR : TaskKind.PLAIN);
      } else if (submission.returnsFuture()) {
        recorder.recordFuture(task, new CompletableFuture<>());
      }
    } else if (operation instanceof FutureOperation) {
      recorder.selectTargetFuture(call);
    } else if (operation instanceof InterruptClient interrupt) {
      interruptedClients.add(interrupt.target().name());
    }
    return this;
  }

  /** Ends the pending call of {@code client}. It throws {@code outcome} if that is a throwable. */
  HistoryBuilder endCall(String client, Object outcome) {
    Throwable thrown = outcome instanceof Throwable failure ? failure : null;
    recorder.recordCallEnd(
        pendingCalls.remove(client),
        new HistoryRecorder.CallResult(
            recorder.advanceLogicalTime(),
            nowNanos,
            thrown == null ? outcome : null,
            thrown,
            interruptedClients.remove(client),
            isOrdered));
    return this;
  }

  /** Ends the pending call of {@code client} with the value of a task. */
  HistoryBuilder endCallWithValueOf(String client, int taskNumber) {
    return endCall(client, getTask(taskNumber));
  }

  HistoryBuilder addCall(String client, String operationText, Object outcome) {
    return startCall(client, operationText).endCall(client, outcome);
  }

  HistoryBuilder addCall(String client, String operationText) {
    return addCall(client, operationText, null);
  }

  /** Adds a call of {@code shutdownNow} that returns the given tasks. */
  HistoryBuilder addShutdownNow(String client, int... taskNumbers) {
    return addCall(
        client,
        "shutdown-now",
        Arrays.stream(taskNumbers).mapToObj(number -> testTasks.get(number - 1)).toList());
  }

  HistoryBuilder clearInterruptStatus(String client) {
    interruptedClients.remove(client);
    return this;
  }

  HistoryBuilder startTask(int taskNumber, String threadName) {
    activeRuns.put(
        taskNumber,
        recorder.recordTaskStart(getTask(taskNumber), getThread(threadName), isOrdered));
    return this;
  }

  HistoryBuilder interruptTask(int taskNumber, boolean isAtStart) {
    recorder.recordTaskInterrupt(activeRuns.get(taskNumber), isAtStart);
    return this;
  }

  HistoryBuilder endTask(int taskNumber) {
    recorder.recordTaskEnd(activeRuns.remove(taskNumber), new Object(), nowNanos);
    return this;
  }

  /** Starts and ends a task on {@code worker-1}. */
  HistoryBuilder runTask(int taskNumber) {
    return startTask(taskNumber, "worker-1").endTask(taskNumber);
  }

  TaskRecord getTask(int taskNumber) {
    return recorder.queryHistory(history -> history.getTasks().get(taskNumber - 1));
  }

  HistoryBuilder setFutureState(int taskNumber, FutureState state) {
    recorder.recordFutureState(getTask(taskNumber), state);
    return this;
  }

  HistoryBuilder addThreadFailure() {
    recorder.recordThreadFailure();
    return this;
  }

  /** Sets the status that later snapshots show; a new thread is {@code BLOCKED}. */
  HistoryBuilder setThreadStatus(String threadName, ThreadState.Status status) {
    threadStates.put(threadName, new ThreadState(getThread(threadName), status, null, null));
    return this;
  }

  HistoryBuilder endThread(String threadName) {
    return setThreadStatus(threadName, ThreadState.Status.ENDED);
  }

  HistoryBuilder crashThread(String threadName, Throwable crash) {
    threadStates.put(
        threadName, new ThreadState(getThread(threadName), ThreadState.Status.ENDED, crash, null));
    return this;
  }

  HistoryBuilder addSnapshot(ThreadSnapshot.Phase phase) {
    recorder.recordSnapshot(phase, nowNanos, List.copyOf(threadStates.values()), false);
    return this;
  }

  /** Records that the final {@code shutdownNow} returned no task. */
  HistoryBuilder setProvedEmpty() {
    recorder.recordProvedEmpty();
    return this;
  }

  private TaskRecord addTask(CallRecord submission, TaskKind kind) {
    TestTask testTask = new StubTask();
    testTasks.add(testTask);
    return recorder.addTask(submission, kind, testTask);
  }

  private Thread getThread(String name) {
    return threadStates.computeIfAbsent(name, this::createThreadState).thread();
  }

  private ThreadState createThreadState(String name) {
    Thread thread = new Thread(() -> {}, name);
    if (name.startsWith("worker")) {
      recorder.addWorker(thread);
    } else {
      recorder.addClient(thread);
    }
    return new ThreadState(thread, ThreadState.Status.BLOCKED, null, null);
  }

  /** The verifier uses only the identity of a task. */
  private static final class StubTask implements TestTask {
    @Override
    public void run() {}

    @Override
    public Object call() {
      return this;
    }

    @Override
    public void recordFuture(Future<?> future) {}

    @Override
    public void releaseLatch() {}
  }
}
