package dev.poolcheck.audit.fork;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Sends requests to one forked JVM, which is reused until it exits or becomes unusable and is then
 * replaced. Not thread-safe.
 */
public final class ForkedJvmClient implements AutoCloseable {
  private final List<String> javaCommand = new ArrayList<>();
  private final Path tempDirectory;
  private @Nullable ForkedJvmProcess jvm;

  /**
   * The first request starts the JVM.
   *
   * @param commandPrefix a command that wraps {@code java}, such as {@code taskset}; may be empty
   * @param jvmFlags appended to the default flags, which they override
   */
  public ForkedJvmClient(List<String> commandPrefix, List<String> jvmFlags, Path tempDirectory) {
    this.tempDirectory = tempDirectory;
    javaCommand.addAll(commandPrefix);
    javaCommand.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    javaCommand.add("-Xmx1g");
    javaCommand.add("-XX:+ExitOnOutOfMemoryError");
    javaCommand.add("-XX:-CreateCoredumpOnCrash");
    javaCommand.add("-XX:-UsePerfData");
    // Each crash overwrites the previous crash's log.
    javaCommand.add("-XX:ErrorFile=" + tempDirectory.resolve("crash.log"));
    // JDK 17 takes the charset of a redirected stream from file.encoding, later JDKs from
    // stdout.encoding and stderr.encoding.
    javaCommand.addAll(
        List.of("-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "-Dstderr.encoding=UTF-8"));
    javaCommand.addAll(jvmFlags);
    javaCommand.addAll(List.of("-cp", System.getProperty("java.class.path")));
  }

  /** Returns the result of {@code request}. Kills the JVM if {@code timeout} elapses first. */
  @SuppressWarnings("unchecked") // The result is the return value of ForkRequest<R>.execute.
  public <R> R sendRequest(ForkRequest<R> request, Duration timeout)
      throws ForkedJvmException, InterruptedException {
    ForkResponse response = null;
    try {
      if (jvm == null) {
        jvm = new ForkedJvmProcess(javaCommand, tempDirectory);
      }
      response = jvm.sendRequest(request, timeout);
    } catch (IOException e) {
      throw new ForkedJvmException("the JVM could not be started", e.toString());
    } finally {
      if (response == null || response.isJvmUnusable()) {
        close();
      }
    }
    String stackTrace = response.stackTrace();
    if (stackTrace != null) {
      String[] messageAndFrames = stackTrace.split("\\R", 2);
      throw new ForkedJvmException("the engine threw " + messageAndFrames[0], messageAndFrames[1]);
    }
    return (R) requireNonNull(response.result());
  }

  /** Kills the JVM. A later request starts another. */
  @Override
  public void close() {
    if (jvm != null) {
      jvm.killProcess();
      jvm = null;
    }
  }
}
