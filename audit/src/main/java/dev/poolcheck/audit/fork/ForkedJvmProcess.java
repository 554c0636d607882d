package dev.poolcheck.audit.fork;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.poolcheck.audit.results.CredentialMasker;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * The process of one forked JVM, and the socket to it.
 *
 * <p>One thread calls {@link #sendRequest} and blocks in socket I/O. The watchdog thread (on a
 * timeout) and the output reader thread (on too much output) can kill the process concurrently.
 * Each writes {@code killReason} before the kill, which closes the sockets, so the requesting
 * thread gets an {@link IOException} and then reads the reason. Only the requesting thread uses
 * {@code objectChannel}.
 */
final class ForkedJvmProcess {
  private static final AtomicInteger SOCKET_COUNTER = new AtomicInteger();
  private static final ScheduledThreadPoolExecutor WATCHDOG = createWatchdog();

  private final Path socketPath;
  private final ServerSocketChannel serverChannel;
  private final Process process;
  private final OutputTail outputTail;
  private volatile @Nullable SocketChannel channel;
  private @Nullable ObjectChannel objectChannel;
  private volatile @Nullable String killReason;

  /**
   * Starts the process and does not wait for it.
   *
   * @param javaCommand the command, up to but not including the main class
   */
  ForkedJvmProcess(List<String> javaCommand, Path tempDirectory) throws IOException {
    socketPath = tempDirectory.resolve(SOCKET_COUNTER.incrementAndGet() + ".sock");
    serverChannel = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
    serverChannel.bind(UnixDomainSocketAddress.of(socketPath));
    List<String> command = new ArrayList<>(javaCommand);
    command.addAll(List.of(ForkedJvmMain.class.getName(), socketPath.toString()));
    process = new ProcessBuilder(command).redirectErrorStream(true).start();
    outputTail =
        new OutputTail(
            process.getInputStream(),
            new CredentialMasker(javaCommand),
            () ->
                killWithReason(
                    "printed over " + OutputTail.MAX_OUTPUT_MIB + " MiB for one request"));
    outputTail.startReader();
    // A JVM that rejects its flags never connects.
    var unused = process.onExit().thenRun(this::closeServerChannel);
  }

  ForkResponse sendRequest(ForkRequest<?> request, Duration timeout)
      throws ForkedJvmException, InterruptedException {
    outputTail.beginRequest();
    Future<?> timeoutFuture =
        WATCHDOG.schedule(
            () ->
                killWithReason(
                    "did not respond within the timeout of " + timeout.toSeconds() + " s"),
            timeout.toMillis(),
            MILLISECONDS);
    try {
      if (objectChannel == null) {
        channel = serverChannel.accept();
        closeServerChannel();
        objectChannel = new ObjectChannel(requireNonNull(channel));
      }
      objectChannel.sendObject(request);
      return objectChannel.receiveObject(ForkResponse.class);
    } catch (IOException e) {
      if (killReason != null) {
        throw new ForkedJvmException(
            "the JVM " + killReason + " and was killed", outputTail.getTail());
      }
      if (process.waitFor(5, SECONDS)) {
        throw new ForkedJvmException(
            "the JVM exited with code " + process.exitValue(), outputTail.getTail());
      }
      throw new ForkedJvmException("the connection to the JVM failed", e.toString());
    } finally {
      timeoutFuture.cancel(false);
    }
  }

  void killProcess() {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly().onExit().join();
    SocketChannel connectedChannel = channel;
    try {
      if (connectedChannel != null) {
        connectedChannel.close();
      }
    } catch (IOException e) {
      // The peer process has already exited.
    }
  }

  private void killWithReason(String reason) {
    killReason = reason;
    killProcess();
  }

  private void closeServerChannel() {
    try {
      serverChannel.close();
      Files.deleteIfExists(socketPath);
    } catch (IOException e) {
      // The socket file is deleted with the temp directory at the end of the run.
    }
  }

  private static ScheduledThreadPoolExecutor createWatchdog() {
    var scheduler =
        new ScheduledThreadPoolExecutor(
            1,
            runnable -> {
              var thread = new Thread(runnable, "poolcheck-watchdog");
              thread.setDaemon(true);
              return thread;
            });
    scheduler.setRemoveOnCancelPolicy(true);
    return scheduler;
  }
}
