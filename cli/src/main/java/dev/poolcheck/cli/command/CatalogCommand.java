package dev.poolcheck.cli.command;

import dev.poolcheck.audit.results.Engine;
import dev.poolcheck.audit.results.ExitCode;
import dev.poolcheck.audit.results.Results;
import dev.poolcheck.audit.results.VariantRole;
import dev.poolcheck.audit.run.EnvironmentDetector;
import dev.poolcheck.audit.run.InvalidInputException;
import dev.poolcheck.audit.run.NameLookup;
import dev.poolcheck.audit.run.RunOptions;
import dev.poolcheck.cli.catalog.CatalogRun;
import dev.poolcheck.cli.catalog.ReportPublisher;
import dev.poolcheck.flaws.Catalog;
import dev.poolcheck.flaws.Flaw;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "catalog", description = "Checks each catalogued flaw and its fix.")
@SuppressWarnings("NullAway.Init") // picocli injects the spec.
final class CatalogCommand implements Callable<Integer> {
  /** If more flaws are requested, the console prints one line per finding. */
  private static final int MAX_FLAWS_PRINTED_IN_FULL = 3;

  @Spec private CommandSpec spec;
  @Mixin private RunOptionsMixin runOptions = new RunOptionsMixin();

  @Parameters(paramLabel = "ID", description = "Such as CNT-03. Default: every flaw and pool.")
  private List<String> ids = new ArrayList<>();

  @Option(
      names = "--publish",
      description =
          "After a full run that passes, rewrite the checkout's REPORT.md and docs/report.")
  private boolean publish;

  @Override
  public Integer call() throws IOException, InterruptedException {
    List<Flaw> flaws =
        ids.stream()
            .map(id -> NameLookup.findByName("flaw", id, Catalog.getFlaws(), Flaw::id))
            .distinct()
            .toList();
    RunOptions options =
        runOptions.createOptions(spec, CatalogRun.DEFAULT_BUDGET, List.of(Engine.values()));
    if (publish && (!ids.isEmpty() || options.engines().size() < Engine.values().length)) {
      throw new InvalidInputException("--publish needs a full run, with no ids and every engine");
    }
    if (publish && EnvironmentDetector.findCheckout().isEmpty()) {
      throw new InvalidInputException("--publish works only through a checkout's ./poolcheck");
    }
    boolean printsAllInFull = !flaws.isEmpty() && flaws.size() <= MAX_FLAWS_PRINTED_IN_FULL;
    try (var console =
        new ConsoleReporter(
            spec.commandLine(),
            finding -> printsAllInFull || finding.role() == VariantRole.REPAIRED)) {
      Results results = CatalogRun.runCatalog(flaws, options, console);
      int exitCode = console.printSummary(results, options.out());
      if (publish && exitCode == ExitCode.CLEAN) {
        Path checkout = EnvironmentDetector.findCheckout().orElseThrow();
        ReportPublisher.publishReport(results, checkout);
        console.note("Rewrote REPORT.md and docs/report in " + checkout + ".");
      } else if (publish) {
        console.note("Published nothing, because the run did not pass.");
      }
      return exitCode;
    }
  }
}
