package dev.poolcheck.audit.run;

import dev.poolcheck.audit.results.Baseline;
import dev.poolcheck.audit.results.Engine;
import dev.poolcheck.audit.results.RunMetadata;
import dev.poolcheck.audit.results.Waivers;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;

/**
 * The options that {@code catalog} and {@code audit} share.
 *
 * @param arguments the command line after the command's name, stored in the results
 * @param allowsInherited whether a finding that is inherited from the JDK is waived
 */
public record RunOptions(
    Duration budget,
    long seed,
    Set<Engine> engines,
    Path out,
    List<String> arguments,
    RunMetadata.Shard shard,
    Baseline baseline,
    boolean allowsInherited) {
  public RunOptions {
    engines = Set.copyOf(engines);
    arguments = List.copyOf(arguments);
  }

  /** Creates options with no sharding and no baseline. */
  public RunOptions(
      Duration budget, long seed, Set<Engine> engines, Path out, List<String> arguments) {
    this(budget, seed, engines, out, arguments, RunMetadata.Shard.WHOLE, Baseline.NONE);
  }

  /** Creates options that do not waive inherited findings. */
  public RunOptions(
      Duration budget,
      long seed,
      Set<Engine> engines,
      Path out,
      List<String> arguments,
      RunMetadata.Shard shard,
      Baseline baseline) {
    this(budget, seed, engines, out, arguments, shard, baseline, false);
  }

  public Waivers getWaivers() {
    return new Waivers(baseline, allowsInherited);
  }

  public boolean uses(Engine engine) {
    return engines.contains(engine);
  }
}
