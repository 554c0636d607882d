package dev.poolcheck.audit.fork;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** One forked JVM per CPU, each used by one thread of the parent process. */
public final class ForkedJvmPool implements AutoCloseable {
  private final List<ForkedJvmClient> clients;

  /** A task that runs in the parent process, with exclusive use of one forked JVM. */
  @FunctionalInterface
  public interface ForkTask {
    void run(ForkedJvmClient jvmClient) throws IOException, InterruptedException;
  }

  /** A {@link ForkTask} that returns a result. */
  @FunctionalInterface
  public interface ForkCallable<T> {
    T run(ForkedJvmClient jvmClient) throws IOException, InterruptedException;
  }

  public ForkedJvmPool(List<String> jvmFlags, Path tempDirectory) throws IOException {
    clients =
        CpuAffinity.getCommandPrefixes(Runtime.getRuntime().availableProcessors()).stream()
            .map(prefix -> new ForkedJvmClient(prefix, jvmFlags, tempDirectory))
            .toList();
  }

  /** Runs each of {@code tasks} once, in order, on the next idle JVM. */
  public void runTasks(List<ForkTask> tasks) throws IOException, InterruptedException {
    Queue<ForkTask> pendingTasks = new ConcurrentLinkedQueue<>(tasks);
    runOnEach(
        jvmClient -> {
          for (ForkTask task; (task = pendingTasks.poll()) != null; ) {
            task.run(jvmClient);
          }
        });
  }

  /** Runs {@code task} on every JVM concurrently. */
  public void runOnEach(ForkTask task) throws IOException, InterruptedException {
    callOnEach(
        jvmClient -> {
          task.run(jvmClient);
          return jvmClient;
        });
  }

  /**
   * Runs {@code callable} on every JVM concurrently, and returns the results in completion order.
   * The first exception interrupts the other calls.
   */
  public <T> List<T> callOnEach(ForkCallable<T> callable) throws IOException, InterruptedException {
    ExecutorService executor = Executors.newFixedThreadPool(clients.size());
    try {
      var completionService = new ExecutorCompletionService<T>(executor);
      for (ForkedJvmClient jvmClient : clients) {
        var unused = completionService.submit(() -> callable.run(jvmClient));
      }
      List<T> results = new ArrayList<>();
      while (results.size() < clients.size()) {
        results.add(completionService.take().get());
      }
      return results;
    } catch (ExecutionException e) {
      if (e.getCause() instanceof IOException cause) {
        throw cause;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    } finally {
      executor.shutdownNow();
      executor.awaitTermination(1, TimeUnit.MINUTES);
    }
  }

  @Override
  public void close() {
    clients.forEach(ForkedJvmClient::close);
  }
}
