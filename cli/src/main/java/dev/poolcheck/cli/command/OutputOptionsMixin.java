package dev.poolcheck.cli.command;

import dev.poolcheck.audit.results.Baseline;
import dev.poolcheck.audit.results.InvalidFileException;
import dev.poolcheck.audit.results.Waivers;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command that writes results. */
final class OutputOptionsMixin {
  @Option(
      names = "--baseline",
      paramLabel = "FILE",
      description = "Known findings, which are reported and do not fail the run.")
  private @Nullable Path baseline;

  @Option(
      names = "--allow-inherited",
      description =
          "A flaw that the subject inherits from the JDK is reported and does not fail the run.")
  private boolean allowsInherited;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "The directory for results and reports. Default: poolcheck-out.")
  private Path outputDirectory = Path.of("poolcheck-out");

  Waivers readWaivers() throws InvalidFileException {
    return new Waivers(baseline == null ? Baseline.NONE : Baseline.read(baseline), allowsInherited);
  }

  Path getOutputDirectory() {
    return outputDirectory;
  }
}
