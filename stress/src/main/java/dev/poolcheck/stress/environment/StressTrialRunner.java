package dev.poolcheck.stress.environment;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Runs the trials of one subject on real threads, one at a time. Different instances may run trials
 * concurrently. Use one instance per subject, because a subject may reuse threads across trials.
 */
public final class StressTrialRunner {
  /** Short enough for many samples, and long enough that a round usually fits inside it. */
  public static final Duration KEEP_ALIVE = Duration.ofMillis(5);

  private static final Duration TRIAL_TIMEOUT = Duration.ofSeconds(45);

  /**
   * The result of one trial.
   *
   * @param inconclusiveReason why the threads may not have been quiescent, or null if they were
   */
  public record StressTrialResult<T>(T result, @Nullable String inconclusiveReason) {}

  private final TrialThreadGroup threadGroup = new TrialThreadGroup();

  /**
   * Runs {@code trial} on a new main thread, in an environment whose keep-alive is {@link
   * #KEEP_ALIVE}. Rethrows a {@code RuntimeException} of the trial.
   *
   * @throws IllegalStateException if the trial exceeds {@link #TRIAL_TIMEOUT}; this runner must not
   *     be used afterwards
   */
  public <T> StressTrialResult<T> runTrial(Function<? super StressEnvironment, T> trial) {
    threadGroup.removeTerminatedThreads();
    FutureTask<StressTrialResult<T>> trialFuture =
        new FutureTask<>(
            () -> {
              StressEnvironment environment = new StressEnvironment(threadGroup, KEEP_ALIVE);
              T result = trial.apply(environment);
              return new StressTrialResult<>(result, environment.getInconclusiveReason());
            });
    Thread mainThread = new Thread(threadGroup, trialFuture, "main");
    mainThread.setDaemon(true);
    mainThread.start();
    try {
      return trialFuture.get(TRIAL_TIMEOUT.toMillis(), MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("interrupted while waiting for a trial", e);
    } catch (TimeoutException e) {
      throw new IllegalStateException(
          "a trial timed out: timeout=" + TRIAL_TIMEOUT.toSeconds() + "s", e);
    } catch (ExecutionException e) {
      if (e.getCause() instanceof RuntimeException cause) {
        throw cause;
      }
      throw new IllegalStateException("a trial threw " + e.getCause(), e);
    }
  }

  /** Returns the threads that are still alive after their trials. */
  public List<Thread> getLeakedThreads() {
    return threadGroup.getThreads().stream().filter(Thread::isAlive).toList();
  }
}
