package dev.poolcheck.cli.catalog;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toUnmodifiableSet;

import dev.poolcheck.audit.explore.ExplorationStatistics;
import dev.poolcheck.audit.explore.ExplorerClient;
import dev.poolcheck.audit.explore.SearchQuery;
import dev.poolcheck.audit.explore.Symptom;
import dev.poolcheck.audit.explore.TraceResult;
import dev.poolcheck.audit.fork.ForkedJvmClient;
import dev.poolcheck.audit.results.Finding;
import dev.poolcheck.audit.run.CheckKey;
import dev.poolcheck.audit.run.Deadline;
import dev.poolcheck.audit.run.ResultCollector;
import dev.poolcheck.contract.rules.Rule;
import dev.poolcheck.contract.rules.RuleRegistry;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;

/** The state that all phases of a catalog run share. */
record CatalogRunContext(
    ResultCollector resultCollector, CatalogLimits limits, long seed, Path tempDirectory) {
  static final Set<String> ALL_RULES =
      RuleRegistry.getAllRules().stream().map(Rule::getName).collect(toUnmodifiableSet());

  ExplorerClient createClient(ForkedJvmClient jvmClient, PoolVariant variant) {
    return new ExplorerClient(jvmClient, variant.subject(), seed, Deadline.never());
  }

  /**
   * Traces the first primary symptom in {@code statistics}, and reports it as the finding {@code
   * name}. Reports an engine failure and returns empty if it cannot be traced.
   */
  Optional<Finding> reportFinding(
      ExplorerClient explorer,
      CheckKey checkKey,
      String name,
      SearchQuery query,
      ExplorationStatistics statistics)
      throws IOException, InterruptedException {
    Symptom symptom = statistics.getPrimarySymptoms().get(0);
    Optional<TraceResult> traceResult = explorer.findShortestTrace(statistics, query, symptom);
    if (traceResult.isEmpty()) {
      resultCollector.reportFailure(
          checkKey.engine(), checkKey.subject(), ExplorerClient.describeUntraceable(symptom));
      return Optional.empty();
    }
    Finding finding =
        checkKey.createFinding(
            name,
            symptom.rule(),
            explorer.subject().recipe(),
            requireNonNull(traceResult.get().diagnosis()),
            traceResult.get().counterexample());
    resultCollector.addFinding(finding);
    return Optional.of(finding);
  }
}
