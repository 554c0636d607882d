package dev.poolcheck.benchmarks.detection;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs one {@link ToolProcessMain} process. */
final class ToolProcessRunner {
  /** The maximum time between output lines; longer than a warm-up plus a search. */
  private static final Duration OUTPUT_TIMEOUT = Duration.ofSeconds(30);

  private ToolProcessRunner() {}

  /** Passes each output line to {@code lineConsumer}. Returns false after an output timeout. */
  static boolean run(List<String> command, Consumer<String> lineConsumer)
      throws IOException, InterruptedException {
    // Fray aborts a trial's remaining threads with an exception, which the JVM prints.
    Path errorFile = Files.createTempFile("poolcheck-", ".txt");
    Process process = new ProcessBuilder(command).redirectError(errorFile.toFile()).start();
    try {
      BufferedReader output = process.inputReader();
      for (String line; (line = readLine(output)) != null; ) {
        lineConsumer.accept(line);
      }
      if (process.waitFor() != 0) {
        throw new IOException(
            "exit code %d from %s:%n%s"
                .formatted(process.exitValue(), command, Files.readString(errorFile)));
      }
      return true;
    } catch (TimeoutException e) {
      return false;
    } catch (ExecutionException e) {
      throw new IOException(e.getCause());
    } finally {
      process.destroyForcibly();
      Files.delete(errorFile);
    }
  }

  private static @Nullable String readLine(BufferedReader output)
      throws InterruptedException, ExecutionException, TimeoutException {
    var lineFuture = new FutureTask<>(output::readLine);
    new Thread(lineFuture).start();
    return lineFuture.get(OUTPUT_TIMEOUT.toSeconds(), TimeUnit.SECONDS);
  }
}
