package dev.poolcheck.cli.command;

import dev.poolcheck.cli.replay.ReplayRunner;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "replay",
    description = "Runs a finding's schedule again, in a fresh JVM.",
    exitCodeList = {
      "0:The finding was not reproduced.",
      "1:The finding was reproduced.",
      "2:Bad usage or input.",
      "3:The engine failed."
    })
@SuppressWarnings("NullAway.Init") // picocli injects the fields.
final class ReplayCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "FINDING_FILE", description = "A file from a run's findings directory.")
  private Path file;

  @Option(
      names = "--jvm-arg",
      paramLabel = "ARG",
      description =
          "A JVM option whose credential is masked in the file, or an additional one. May repeat.")
  private List<String> jvmArgs = new ArrayList<>();

  @Override
  public Integer call() throws IOException, InterruptedException {
    try (var console = new ConsoleReporter(spec.commandLine(), found -> true)) {
      return ReplayRunner.replayFile(file, jvmArgs, console);
    }
  }
}
