package dev.poolcheck.cli.command;

import dev.poolcheck.audit.results.ResultFiles;
import dev.poolcheck.audit.results.Results;
import dev.poolcheck.audit.results.Waivers;
import dev.poolcheck.audit.run.InvalidInputException;
import dev.poolcheck.audit.run.ResultWriter;
import dev.poolcheck.cli.merge.ShardMerger;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "merge", description = "Merges the results of shards into one set of reports.")
@SuppressWarnings("NullAway.Init") // picocli injects the spec.
final class MergeCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;
  @Mixin private OutputOptionsMixin output = new OutputOptionsMixin();

  @Parameters(
      paramLabel = "DIR",
      arity = "1..*",
      description = "The --out directory of each shard.")
  private List<Path> directories = new ArrayList<>();

  @Override
  public Integer call() throws IOException {
    Waivers waivers = output.readWaivers();
    Path outputFile = output.getOutputDirectory().resolve(ResultFiles.RESULTS_FILE);
    for (Path directory : directories) {
      Path file = ResultFiles.resolveResultsFile(directory);
      if (Files.exists(outputFile) && Files.exists(file) && Files.isSameFile(file, outputFile)) {
        throw new InvalidInputException(directory + " is to be merged; choose another --out");
      }
    }
    Results results = waivers.applyTo(ShardMerger.mergeShards(directories));
    ResultWriter.writeResults(results, output.getOutputDirectory());
    try (var console = new ConsoleReporter(spec.commandLine(), finding -> false)) {
      return console.printSummary(results, output.getOutputDirectory());
    }
  }
}
