package dev.poolcheck.benchmarks.lincheck;

import dev.poolcheck.contract.stage.Stage;
import dev.poolcheck.contract.stage.ThreadState;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;

/** The execution environment of one trial under Lincheck, which has no virtual clock. */
final class LincheckEnvironment implements Stage {
  private final Map<Thread, Throwable> uncaughtExceptions;

  @SuppressWarnings("UnusedVariable") // The write is a scheduling point for Lincheck.
  private volatile boolean schedulingPoint;

  LincheckEnvironment(Map<Thread, Throwable> uncaughtExceptions) {
    this.uncaughtExceptions = uncaughtExceptions;
  }

  @Override
  public void awaitQuiescence() {
    LincheckInternals.runOtherThreads();
  }

  @Override
  public void letTimePass(LongSupplier progress) {
    awaitQuiescence();
  }

  @Override
  public List<ThreadState> threads() {
    return LincheckInternals.getOtherThreadStates(uncaughtExceptions);
  }

  @Override
  public boolean isExact() {
    return true;
  }

  @Override
  public void pause() {
    schedulingPoint = true;
  }
}
