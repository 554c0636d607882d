package dev.poolcheck.specimens;

import dev.poolcheck.Settings;
import java.util.Collection;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RunnableFuture;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Pools with one fault each, for the rules that no flaw of the catalogue violates. */
final class FaultyPools {
  private FaultyPools() {}

  static Executor createRunningTasksTwice(Settings settings) {
    return new SingleLockSubject.Pool(settings.max(), settings.threads()) {
      @Override
      public synchronized void execute(Runnable task) {
        super.execute(task);
        super.execute(task);
      }
    };
  }

  static Executor createWithUnsafePublication(Settings settings) {
    Runnable[] sharedTask = new Runnable[1];
    settings
        .threads()
        .newThread(
            () -> {
              while (sharedTask[0] == null) {
                LockSupport.parkNanos(settings.keepAlive().toNanos());
              }
              sharedTask[0].run();
            })
        .start();
    return task -> sharedTask[0] = task;
  }

  static Executor createLosingTaskFailures(Settings settings) {
    return new SingleLockSubject.Pool(settings.max(), settings.threads()) {
      @Override
      protected <T> RunnableFuture<T> newTaskFor(Callable<T> task) {
        return new FutureTask<>(task) {
          @Override
          protected void setException(Throwable failure) {}
        };
      }
    };
  }

  static Executor createWithFailFastInvokeAny(Settings settings) {
    return new SingleLockSubject.Pool(settings.max(), settings.threads()) {
      @Override
      public <T> T invokeAny(Collection<? extends Callable<T>> tasks)
          throws InterruptedException, ExecutionException {
        return invokeAll(tasks).get(0).get();
      }
    };
  }

  static Executor createLeakingInterrupts(Settings settings) {
    return new SingleLockSubject.Pool(1, settings.threads()) {
      private boolean wasInterrupted;

      @Override
      public synchronized void execute(Runnable task) {
        super.execute(
            () -> {
              if (wasInterrupted) {
                Thread.currentThread().interrupt();
              }
              task.run();
              wasInterrupted = Thread.interrupted();
            });
      }
    };
  }

  static Executor createWithUndersizedQueue(Settings settings) {
    return new ThreadPoolExecutor(
        1,
        1,
        1,
        TimeUnit.SECONDS,
        new ArrayBlockingQueue<>(settings.queueCapacity() - 1),
        settings.threads());
  }

  static Executor createTerminatingAtShutdown(Settings settings) {
    return new SingleLockSubject.Pool(settings.max(), settings.threads()) {
      @Override
      public synchronized boolean isTerminated() {
        return isShutdown();
      }
    };
  }

  static Executor createWithNonBlockingAwait(Settings settings) {
    return new SingleLockSubject.Pool(settings.max(), settings.threads()) {
      @Override
      public synchronized boolean awaitTermination(long timeout, TimeUnit unit) {
        return isTerminated();
      }
    };
  }

  static Executor createTerminatingWhenPolled(Settings settings) {
    return new SingleLockSubject.Pool(settings.max(), settings.threads()) {
      private boolean isShutdownRequested;

      @Override
      public synchronized void shutdown() {
        isShutdownRequested = true;
      }

      @Override
      public synchronized boolean isShutdown() {
        return isShutdownRequested;
      }

      @Override
      public synchronized boolean isTerminated() {
        if (isShutdownRequested) {
          super.shutdown();
        }
        return isShutdownRequested;
      }
    };
  }
}
