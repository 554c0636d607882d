package dev.poolcheck.cli.catalog;

import static java.util.Objects.requireNonNull;

import dev.poolcheck.audit.explore.ExplorationStatistics;
import dev.poolcheck.audit.explore.ExplorerClient;
import dev.poolcheck.audit.explore.RequestResult;
import dev.poolcheck.audit.explore.SearchQuery;
import dev.poolcheck.audit.explore.TrialError;
import dev.poolcheck.audit.fork.ForkedJvmClient;
import dev.poolcheck.audit.results.Engine;
import dev.poolcheck.audit.results.Finding;
import dev.poolcheck.audit.results.VariantRole;
import dev.poolcheck.audit.run.CheckKey;
import dev.poolcheck.audit.run.Deadline;
import dev.poolcheck.contract.history.SubjectCapabilities;
import dev.poolcheck.contract.rules.Rule;
import dev.poolcheck.contract.rules.RuleRegistry;
import dev.poolcheck.contract.scenario.NamedScenarios;
import dev.poolcheck.contract.scenario.Scenario;
import dev.poolcheck.contract.search.CapabilityDetector;
import dev.poolcheck.flaws.Catalog;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Checks one pool against all rules, in every named scenario and every flaw's scenario. */
record FullPoolCheck(CatalogRunContext context, PoolVariant variant) {
  static final long PUBLISHED_SEED = 0;

  static Map<String, Scenario> getScenarios() {
    Map<String, Scenario> all = new LinkedHashMap<>(NamedScenarios.getScenariosByName());
    Catalog.getFlaws()
        .forEach(
            flaw -> flaw.scenario().ifPresent(text -> all.put(flaw.id(), Scenario.parse(text))));
    return all;
  }

  StepResult run(ForkedJvmClient jvmClient) throws IOException, InterruptedException {
    ExplorerClient explorer = createClient(jvmClient);
    CheckKey checkKey = variant.createCheckKey(Engine.EXPLORER, null);
    RequestResult<SubjectCapabilities> detection = explorer.detectCapabilities();
    if (detection.getValue().isEmpty()) {
      reportFailure("capability detection", detection.getError().orElseThrow());
      return StepResult.EMPTY;
    }
    SubjectCapabilities capabilities = detection.getValue().orElseThrow();
    var total = new ExplorationStatistics();
    Map<Scenario, ExplorationStatistics> statisticsByScenario = new LinkedHashMap<>();
    String failure = null;
    for (Map.Entry<String, Scenario> scenario : getScenarios().entrySet()) {
      Scenario adapted =
          CapabilityDetector.adaptScenario(scenario.getValue(), capabilities).orElse(null);
      if (adapted == null || statisticsByScenario.containsKey(adapted)) {
        continue;
      }
      SearchQuery query = SearchQuery.of(adapted, CatalogRunContext.ALL_RULES);
      ExplorationStatistics statistics = explorer.runTrials(query, getTrialsPerScenario());
      if (statistics.hasScheduleDependentOutcome()) {
        explorer.runMoreTrials(
            statistics, query, context.limits().getTrialsPerRacyScenario(), Long.MAX_VALUE);
      }
      TrialError error = statistics.getError().orElse(null);
      if (error != null && error.kind() != TrialError.Kind.UNSUPPORTED_SETTINGS) {
        reportFailure(scenario.getKey(), error);
        failure = error.reason();
      }
      statisticsByScenario.put(adapted, statistics);
      total.addAll(statistics);
    }
    List<Finding> findings = new ArrayList<>();
    for (Rule rule : RuleRegistry.getAllRules()) {
      Optional<Scenario> smallest =
          statisticsByScenario.keySet().stream()
              .filter(
                  scenario ->
                      requireNonNull(statisticsByScenario.get(scenario))
                              .getCounts(rule.getName())
                              .violationCount()
                          > 0)
              .min(Comparator.comparingInt(Scenario::getOperationCount));
      if (smallest.isPresent()) {
        reportFinding(explorer, checkKey, rule.getName(), smallest.get()).ifPresent(findings::add);
      }
    }
    return new StepResult(
        total.createChecks(checkKey, RuleRegistry.getAllRules(), capabilities, failure), findings);
  }

  /**
   * A published pool gets a fixed seed, as it violates some rules so rarely that the results would
   * vary. A repaired pool gets a salted seed, or it would repeat the schedules of each {@link
   * FlawCheck}.
   */
  private ExplorerClient createClient(ForkedJvmClient jvmClient) {
    return variant.role() == VariantRole.PUBLISHED
        ? new ExplorerClient(jvmClient, variant.subject(), PUBLISHED_SEED, Deadline.never())
        : context.createClient(jvmClient, variant).withSeedSalt(1);
  }

  private long getTrialsPerScenario() {
    return variant.role() == VariantRole.REPAIRED
        ? context.limits().getTrialsPerRepairedScenario()
        : context.limits().getTrialsPerPublishedScenario();
  }

  /**
   * Searches again for {@code rule} alone, as it may not have been any trial's primary violation.
   */
  private Optional<Finding> reportFinding(
      ExplorerClient explorer, CheckKey checkKey, String rule, Scenario scenario)
      throws IOException, InterruptedException {
    SearchQuery query = SearchQuery.of(scenario, Set.of(rule));
    var statistics = new ExplorationStatistics();
    explorer.runMoreTrials(statistics, query, context.limits().getMaxTrialsToFindFlaw(), 1);
    if (statistics.getFailedTrialCount() > 0) {
      return context.reportFinding(
          explorer, checkKey, checkKey.subject() + "-" + rule, query, statistics);
    }
    context
        .resultCollector()
        .reportFailure(
            Engine.EXPLORER,
            checkKey.subject(),
            "a violation of " + rule + " could not be reproduced");
    return Optional.empty();
  }

  private void reportFailure(String activity, TrialError error) {
    context
        .resultCollector()
        .reportFailure(
            Engine.EXPLORER, variant.subject().name(), "in " + activity + ", " + error.reason());
  }
}
