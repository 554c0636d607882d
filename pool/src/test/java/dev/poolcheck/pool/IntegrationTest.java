package dev.poolcheck.pool;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.URI;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

@Timeout(60)
class IntegrationTest {
  @RegisterExtension final PoolTestExtension fixture = new PoolTestExtension();

  private record PriorityTask(int priority, List<Integer> executionOrder) implements Runnable {
    @Override
    public void run() {
      executionOrder.add(priority);
    }
  }

  private static String throwFailure() {
    throw new IllegalStateException("planned");
  }

  @Test
  void priorityQueueDeterminesTaskOrder() throws Exception {
    Comparator<Runnable> byPriority =
        Comparator.comparingInt(task -> ((PriorityTask) task).priority());
    WorkerPool pool =
        fixture.build(fixture.newBuilder(1, 1).queue(new PriorityBlockingQueue<>(4, byPriority)));
    List<Integer> executionOrder = new CopyOnWriteArrayList<>();
    fixture.occupyWorker(pool);
    List.of(3, 1, 2).forEach(priority -> pool.execute(new PriorityTask(priority, executionOrder)));
    assertThatThrownBy(() -> pool.execute(PoolTestExtension.NO_OP))
        .isInstanceOf(ClassCastException.class);
    fixture.releaseTasks();
    pool.awaitIdle();
    assertThat(executionOrder).containsExactly(1, 2, 3);
  }

  @Test
  void synchronousQueueTransfersTasksDirectlyToWorkers() throws Exception {
    WorkerPool pool =
        fixture.build(fixture.newBuilder(1, 2).queue(new SynchronousQueue<>()).prestart());
    fixture.awaitAllParked();
    fixture.occupyWorker(pool);
    assertThat(pool.stats().poolSize()).isEqualTo(1);
    fixture.occupyWorker(pool);
    assertThatThrownBy(() -> pool.execute(PoolTestExtension.NO_OP))
        .isInstanceOf(RejectedExecutionException.class);
  }

  @Test
  void invokeAnyReturnsFirstSuccessAndCancelsOtherTasks() throws Exception {
    WorkerPool pool = fixture.build(fixture.newBuilder(3, 3));
    assertThat(
            pool.<String>invokeAny(
                List.of(
                    () -> "" + fixture.blockUntilReleased(),
                    IntegrationTest::throwFailure,
                    () -> "won")))
        .isEqualTo("won");
    pool.awaitIdle();
  }

  @Test
  void invokeAnyThrowsOnFailureTimeoutOrEmptyInput() {
    WorkerPool pool = fixture.build(fixture.newBuilder(2, 2));
    assertThatThrownBy(
            () ->
                pool.invokeAny(
                    List.of(IntegrationTest::throwFailure, IntegrationTest::throwFailure)))
        .isInstanceOf(ExecutionException.class)
        .hasCauseInstanceOf(IllegalStateException.class);
    assertThatThrownBy(() -> pool.invokeAny(List.of(fixture::blockUntilReleased), 1, MILLISECONDS))
        .isInstanceOf(TimeoutException.class);
    assertThatIllegalArgumentException().isThrownBy(() -> pool.invokeAny(List.of()));
  }

  @Test
  void completableFutureStagesRunOnWorkers() throws Exception {
    WorkerPool pool = fixture.build(fixture.newBuilder(2, 2));
    Future<List<Thread>> stages =
        CompletableFuture.supplyAsync(Thread::currentThread, pool)
            .thenApplyAsync(first -> List.of(first, Thread.currentThread()), pool);
    assertThat(stages.get()).isSubsetOf(fixture.threads);
  }

  @Test
  void httpServerHandlersRunOnWorkers() throws Exception {
    InetAddress loopback = InetAddress.getLoopbackAddress();
    HttpServer server = HttpServer.create(new InetSocketAddress(loopback, 0), 0);
    server.setExecutor(fixture.build(fixture.newBuilder(2, 2)));
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            exchange.sendResponseHeaders(200, 0);
            String onPool = "on the pool: " + fixture.threads.contains(Thread.currentThread());
            exchange.getResponseBody().write(onPool.getBytes(UTF_8));
          }
        });
    server.start();
    URI uri =
        new URI(
            "http",
            null,
            loopback.getHostAddress(),
            server.getAddress().getPort(),
            "/",
            null,
            null);
    try (InputStream body = uri.toURL().openConnection(Proxy.NO_PROXY).getInputStream()) {
      assertThat(new String(body.readAllBytes(), UTF_8)).isEqualTo("on the pool: true");
    } finally {
      server.stop(0);
    }
  }
}
