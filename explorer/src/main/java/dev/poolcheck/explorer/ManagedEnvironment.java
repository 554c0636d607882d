package dev.poolcheck.explorer;

import dev.poolcheck.contract.stage.Stage;
import dev.poolcheck.contract.stage.ThreadState;
import dev.poolcheck.contract.stage.ThreadState.Status;
import dev.poolcheck.explorer.runtime.Execution;
import dev.poolcheck.explorer.runtime.ManagedThread;
import dev.poolcheck.explorer.trace.TraceCollector;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The {@link Stage} that a body sees during one execution. */
final class ManagedEnvironment implements Stage, Execution.Program {
  private record OrderToken(int number) {}

  private final Body body;
  private final UnobservedFailures failures = new UnobservedFailures();
  private @Nullable TraceCollector collector;
  private @Nullable Execution execution;

  ManagedEnvironment(Body body, @Nullable TraceCollector collector) {
    this.body = body;
    this.collector = collector;
  }

  @Override
  public void run(Execution started) throws Exception {
    execution = started;
    body.run(this);
  }

  @Override
  public void onProgramEnd(Execution ended) {
    stopTracing();
  }

  @Override
  public void inspectRemainingThreads(Execution ended) {
    failures.collectFailures(ended.getThreads());
  }

  UnobservedFailures getFailures() {
    return failures;
  }

  private Execution getExecution() {
    return Objects.requireNonNull(execution);
  }

  @Override
  public void awaitQuiescence() {
    getExecution().awaitQuiescence(null);
  }

  @Override
  public void letTimePass(LongSupplier progress) {
    getExecution().awaitQuiescence(progress);
  }

  @Override
  public long getSkippedTimeoutCount() {
    return getExecution().getSkippedTimeoutCount();
  }

  @Override
  public boolean runWithPunctualTimeouts(Duration minDuration, Runnable waits) {
    return getExecution().runWithPunctualTimeouts(minDuration.toNanos(), waits);
  }

  @Override
  public void limitThreadReplacement(int maxEndCount) {
    getExecution().limitThreadReplacement(maxEndCount);
  }

  @Override
  public List<ThreadState> threads() {
    List<ManagedThread> managedThreads = getExecution().getThreads();
    Execution.runIgnored(() -> failures.markObserved(managedThreads));
    List<ThreadState> states = new ArrayList<>();
    for (ManagedThread managedThread : managedThreads.subList(1, managedThreads.size())) {
      if (managedThread.isPersistent()) {
        continue; // It belongs to its class, and not to this execution.
      }
      Status status =
          switch (managedThread.getState()) {
            case ENDED -> Status.ENDED;
            case SUSPENDED -> Status.SUSPENDED;
            default -> managedThread.isSpinning() ? Status.SPINNING : Status.BLOCKED;
          };
      Duration timeout =
          managedThread.hasTimeout() ? Duration.ofNanos(managedThread.getTimeoutNanos()) : null;
      states.add(
          new ThreadState(managedThread.getThread(), status, managedThread.getCrash(), timeout));
    }
    return states;
  }

  @Override
  public boolean isExact() {
    return true;
  }

  @Override
  public void pause() {
    getExecution().insertSchedulingPoint();
  }

  @Override
  public void addTraceNote(Supplier<String> text) {
    ManagedThread currentThread = getExecution().findCallingThread();
    TraceCollector activeCollector = collector;
    if (activeCollector != null && currentThread != null) {
      Execution.runIgnored(() -> activeCollector.addNote(currentThread, text.get()));
    }
  }

  @Override
  public void endTrace() {
    Execution.runIgnored(() -> failures.collectFailures(getExecution().getThreads()));
    stopTracing();
  }

  private void stopTracing() {
    TraceCollector activeCollector = collector;
    if (activeCollector != null) {
      collector = null;
      getExecution().removeListener();
      Execution.runIgnored(() -> activeCollector.recordEndState(getExecution().getThreads()));
    }
  }

  @Override
  public Object mark() {
    return new OrderToken(getExecution().createOrderToken());
  }

  @Override
  public boolean sees(Object token) {
    return !(token instanceof OrderToken made) || getExecution().isOrderedAfter(made.number());
  }
}
