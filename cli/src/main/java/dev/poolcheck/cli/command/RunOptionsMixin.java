package dev.poolcheck.cli.command;

import dev.poolcheck.audit.results.Engine;
import dev.poolcheck.audit.results.InvalidFileException;
import dev.poolcheck.audit.results.RunMetadata;
import dev.poolcheck.audit.results.Waivers;
import dev.poolcheck.audit.run.BudgetFormat;
import dev.poolcheck.audit.run.NameLookup;
import dev.poolcheck.audit.run.RunOptions;
import dev.poolcheck.audit.run.ShardParser;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/** The options that {@code catalog} and {@code audit} share. */
final class RunOptionsMixin {
  @Option(
      names = "--budget",
      paramLabel = "TIME",
      description = "Such as 90s, 5m or 1h30m. Default: 2m for catalog, 90s for audit.")
  private @Nullable String budget;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "Any 64-bit integer. Default: random, or 1 for a shard.")
  private @Nullable Long seed;

  @Option(
      names = "--engine",
      paramLabel = "NAME",
      split = ",",
      description = "explorer, jcstress or (for catalog) lincheck. May repeat. Default: all.")
  private List<String> engines = new ArrayList<>();

  @Option(
      names = "--shard",
      paramLabel = "I/N",
      description = "Run shard I of N, counting from 1. merge combines the shards.")
  private String shard = "1/1";

  @Mixin private OutputOptionsMixin output = new OutputOptionsMixin();

  RunOptions createOptions(
      CommandSpec command, Duration defaultBudget, List<Engine> supportedEngines)
      throws InvalidFileException {
    List<Engine> selectedEngines =
        engines.stream()
            .map(name -> NameLookup.findByName("engine", name, supportedEngines, Engine::toString))
            .toList();
    List<String> arguments = command.root().commandLine().getParseResult().originalArgs();
    RunMetadata.Shard parsedShard = ShardParser.parseShard(shard);
    Waivers waivers = output.readWaivers();
    return new RunOptions(
        budget == null ? defaultBudget : BudgetFormat.parseBudget(budget),
        seed == null ? chooseDefaultSeed(parsedShard, command) : seed,
        Set.copyOf(selectedEngines.isEmpty() ? supportedEngines : selectedEngines),
        output.getOutputDirectory(),
        arguments.subList(1, arguments.size()),
        parsedShard,
        waivers.baseline(),
        waivers.allowsInherited());
  }

  private static long chooseDefaultSeed(RunMetadata.Shard parsedShard, CommandSpec command) {
    if (parsedShard.count() == 1) {
      return ThreadLocalRandom.current().nextLong(1_000_000_000);
    }
    command
        .commandLine()
        .getErr()
        .println(
            "Shards with no --seed repeat the same search; give them all a new one each night.");
    return ShardParser.DEFAULT_SEED;
  }
}
