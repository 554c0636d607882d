package dev.poolcheck.stress.runner;

import static java.util.concurrent.TimeUnit.MINUTES;

import dev.poolcheck.Settings;
import dev.poolcheck.Subject;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;

/** Subjects whose behaviour does not depend on the schedule. */
final class StressTestSubjects {
  private StressTestSubjects() {}

  static final class ThreadPerTask implements Subject {
    @Override
    public Executor create(Settings settings) {
      return task -> new Thread(task).start();
    }
  }

  static final class LosesTasks implements Subject {
    @Override
    public Executor create(Settings settings) {
      return task -> {};
    }
  }

  /** Its non-daemon threads would also keep the fork from exiting. */
  static final class RunsTasksAMinuteLater implements Subject {
    @Override
    public Executor create(Settings settings) {
      return task ->
          Executors.defaultThreadFactory()
              .newThread(
                  () -> {
                    LockSupport.parkNanos(MINUTES.toNanos(1));
                    task.run();
                  })
              .start();
    }
  }

  /** The keep-alive probe and two samples exceed the limit of 200 leaked threads. */
  static final class LeaksThreads implements Subject {
    @Override
    public Executor create(Settings settings) {
      for (int i = 0; i < 70; i++) {
        new Thread(LockSupport::park).start();
      }
      return new ThreadPerTask().create(settings);
    }
  }

  static final class ThrowsOnCreate implements Subject {
    @Override
    public Executor create(Settings settings) {
      throw new IllegalStateException("create failed");
    }
  }

  static final class ExitsOnCreate implements Subject {
    @Override
    public Executor create(Settings settings) {
      System.exit(0);
      return Runnable::run;
    }
  }

  static final class LosesATaskThenExits implements Subject {
    private int poolCount;

    @Override
    public Executor create(Settings settings) {
      // The first pool is for the keep-alive probe.
      if (++poolCount > 2) {
        System.exit(0);
      }
      return task -> {};
    }
  }
}
