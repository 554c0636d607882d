package dev.poolcheck.stress.engine;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.openjdk.jcstress.infra.runners.CounterThread;

/** The view that a {@link TerminationMode#BY_TEST} test has of its forked JVM. */
public final class ForkContext {
  static final String DIRECTORY_PROPERTY = "poolcheck.stress.directory";
  static final String BUDGET_MILLIS_PROPERTY = "poolcheck.stress.millis";
  static final String FORK_INDEX_PROPERTY = "poolcheck.stress.fork";

  private static final Duration EXIT_POLL_INTERVAL = Duration.ofMillis(50);

  private final Thread mainThread = Thread.currentThread();

  @GuardedBy("this")
  private boolean isIterationEnded;

  private ForkContext() {}

  /**
   * Starts the parent watchdog, discards standard output and error, and halts the JVM once the
   * calling thread exits. Call it on the thread that constructs the test's state.
   */
  public static ForkContext initializeFork() {
    if (System.getProperty(DIRECTORY_PROPERTY) == null) {
      throw new IllegalStateException(
          "this test needs jobs from poolcheck; exclude it with -t: "
              + DIRECTORY_PROPERTY
              + " is not set");
    }
    ForkContext fork = new ForkContext();
    ParentProcessWatchdog.startWatchdog();
    // jcstress keeps all of a fork's output in memory.
    PrintStream nullStream = new PrintStream(OutputStream.nullOutputStream());
    System.setOut(nullStream);
    System.setErr(nullStream);
    new Thread(fork::haltAfterMainThreadExits, "poolcheck-exit").start();
    return fork;
  }

  /** Returns the directory that the launch shares with its forks. */
  public Path getDirectory() {
    return Path.of(System.getProperty(DIRECTORY_PROPERTY));
  }

  /** Returns the zero-based index of this fork among the test's forks. */
  public int getForkIndex() {
    return Integer.parseInt(System.getProperty(FORK_INDEX_PROPERTY));
  }

  /** Returns this fork's part of the launch budget. */
  public Duration getBudget() {
    return Duration.ofMillis(Long.parseLong(System.getProperty(BUDGET_MILLIS_PROPERTY)));
  }

  /**
   * Ends the measured iteration, so that jcstress reports its counts. jcstress's main thread sleeps
   * during an iteration and treats an interrupt as its end. During the preceding sanity checks that
   * thread is in {@code join}, so only a call from a {@link CounterThread} has an effect.
   */
  public synchronized void endIteration() {
    if (!isIterationEnded && Thread.currentThread() instanceof CounterThread<?>) {
      isIterationEnded = true;
      mainThread.interrupt();
    }
  }

  /** jcstress waits for its fork to exit, which one leaked non-daemon thread would prevent. */
  private void haltAfterMainThreadExits() {
    while (mainThread.isAlive()) {
      LockSupport.parkNanos(EXIT_POLL_INTERVAL.toNanos());
    }
    ParentProcessWatchdog.haltJvm(0);
  }
}
