package dev.poolcheck.audit.fork;

import dev.poolcheck.stress.engine.ParentProcessWatchdog;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.SocketChannel;

/** The main class of a forked JVM. It executes requests until the parent process exits. */
public final class ForkedJvmMain {
  /** More live threads than this between requests means that a subject leaks them. */
  private static final int MAX_IDLE_THREAD_COUNT = 500;

  private static volatile boolean isUnusable;

  private ForkedJvmMain() {}

  public static void main(String[] args) {
    ParentProcessWatchdog.startWatchdog();
    try (SocketChannel channel = SocketChannel.open(UnixDomainSocketAddress.of(args[0]))) {
      var objectChannel = new ObjectChannel(channel);
      while (true) {
        ForkResponse response = handleRequest(objectChannel.receiveObject(ForkRequest.class));
        // An interrupt status that the subject left set would close the channel.
        Thread.interrupted();
        objectChannel.sendObject(response);
      }
    } catch (IOException e) {
      System.err.println("the connection to the parent process failed: " + e);
    } finally {
      ParentProcessWatchdog.haltJvm(1);
    }
  }

  /** Makes the parent replace this JVM after the response to the current request. */
  public static void markUnusable() {
    isUnusable = true;
  }

  private static ForkResponse handleRequest(ForkRequest<?> request) {
    try {
      Object result = request.execute();
      return new ForkResponse(
          result, null, isUnusable || Thread.activeCount() > MAX_IDLE_THREAD_COUNT);
    } catch (Throwable e) {
      var stackTrace = new StringWriter();
      e.printStackTrace(new PrintWriter(stackTrace));
      return new ForkResponse(null, stackTrace.toString(), true);
    }
  }
}
