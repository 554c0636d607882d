package dev.poolcheck.benchmarks.waits;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs the checkout's {@code ./poolcheck} as a user would.
 *
 * @param commandPrefix a wrapper command such as {@code taskset}, or empty
 */
record CommandLauncher(List<String> commandPrefix) {
  static final CommandLauncher DEFAULT_LAUNCHER = new CommandLauncher(List.of());

  /** Runs the command, and throws unless it exits with {@code expectedExitCode}. */
  void run(int expectedExitCode, Object... arguments) throws IOException, InterruptedException {
    Process process = createProcessBuilder(arguments).redirectOutput(Redirect.DISCARD).start();
    if (process.waitFor() != expectedExitCode) {
      throw new IOException(
          "unexpected exit code: exitCode=%d, expectedExitCode=%d, arguments=%s"
              .formatted(process.exitValue(), expectedExitCode, List.of(arguments)));
    }
  }

  /** Runs an audit until it prints a finding, which follows the required suite and shrinking. */
  void runToFirstFinding(Object... arguments) throws IOException, InterruptedException {
    Process process = createProcessBuilder(arguments).start();
    try (var output = process.inputReader()) {
      if (output.lines().noneMatch(line -> line.contains("poolcheck replay"))) {
        throw new IOException("the audit printed no finding: arguments=" + List.of(arguments));
      }
    } finally {
      process.destroy();
      process.waitFor();
    }
  }

  private ProcessBuilder createProcessBuilder(Object... arguments) {
    List<String> command = new ArrayList<>(commandPrefix);
    command.add("./poolcheck");
    List.of(arguments).forEach(argument -> command.add(argument.toString()));
    return new ProcessBuilder(command).redirectError(Redirect.DISCARD);
  }
}
