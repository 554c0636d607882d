package dev.poolcheck.cli.catalog;

import dev.poolcheck.audit.explore.ExplorationStatistics;
import dev.poolcheck.audit.explore.ExplorerClient;
import dev.poolcheck.audit.explore.SearchQuery;
import dev.poolcheck.audit.explore.TrialError;
import dev.poolcheck.audit.fork.ForkedJvmClient;
import dev.poolcheck.audit.results.CheckResult;
import dev.poolcheck.audit.results.CheckTotals;
import dev.poolcheck.audit.results.Engine;
import dev.poolcheck.audit.results.Finding;
import dev.poolcheck.audit.results.VariantRole;
import dev.poolcheck.audit.run.CheckKey;
import dev.poolcheck.contract.scenario.Scenario;
import dev.poolcheck.flaws.Flaw;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Runs one flaw's scenario under the explorer, on the flawed variant and then on the fixed ones.
 */
record FlawCheck(CatalogRunContext context, Flaw flaw, String rule, String scenario) {
  /** The check of a fix continues until this many trials reach the rule, up to a trial limit. */
  private static final int MIN_REACHED_COUNT = 20;

  /** Returns empty for a component flaw, which has no scenario. */
  static Optional<FlawCheck> of(CatalogRunContext context, Flaw flaw) {
    return flaw.rule()
        .map(rule -> new FlawCheck(context, flaw, rule, flaw.scenario().orElseThrow()));
  }

  StepResult run(ForkedJvmClient jvmClient) throws IOException, InterruptedException {
    StepResult flawed = searchForFlaw(jvmClient, PoolVariant.ofFlawed(flaw));
    CheckTotals totals = CheckTotals.of(flawed.checks());
    long trialCount =
        context
            .limits()
            .getTrialsToCheckFix(
                totals.violations() == 0 ? 1 : totals.trials() / totals.violations());
    List<StepResult> results = new ArrayList<>(List.of(flawed));
    Optional<PoolVariant> base = PoolVariant.findBase(flaw);
    if (base.isPresent()) {
      results.add(checkFix(jvmClient, base.get(), trialCount));
    }
    results.add(checkFix(jvmClient, PoolVariant.ofRepaired(flaw.design()), trialCount));
    if (flaw.alsoInJdk()) {
      results.add(searchForFlaw(jvmClient, PoolVariant.JDK));
    }
    return StepResult.concat(results);
  }

  private StepResult searchForFlaw(ForkedJvmClient jvmClient, PoolVariant variant)
      throws IOException, InterruptedException {
    ExplorerClient explorer = context.createClient(jvmClient, variant);
    var query = SearchQuery.of(Scenario.parse(scenario), Set.of(rule));
    var statistics = new ExplorationStatistics();
    explorer.runMoreTrials(statistics, query, context.limits().getMaxTrialsToFindFlaw(), 1);
    return createResult(explorer, variant, query, statistics);
  }

  private StepResult checkFix(ForkedJvmClient jvmClient, PoolVariant variant, long minTrialCount)
      throws IOException, InterruptedException {
    ExplorerClient explorer = context.createClient(jvmClient, variant);
    // A base has a flaw of its own, so it may violate other rules.
    var query =
        SearchQuery.of(
            Scenario.parse(scenario),
            variant.role() == VariantRole.BASE ? Set.of(rule) : CatalogRunContext.ALL_RULES);
    var statistics = new ExplorationStatistics();
    long targetTrialCount = minTrialCount;
    do {
      explorer.runMoreTrials(statistics, query, targetTrialCount, 1);
      targetTrialCount *= 2;
    } while (statistics.getCounts(rule).reachedCount() < MIN_REACHED_COUNT
        && targetTrialCount <= context.limits().getMaxTrialsToFindFlaw() / 10);
    return createResult(explorer, variant, query, statistics);
  }

  private StepResult createResult(
      ExplorerClient explorer,
      PoolVariant variant,
      SearchQuery query,
      ExplorationStatistics statistics)
      throws IOException, InterruptedException {
    CheckKey checkKey = variant.createCheckKey(Engine.EXPLORER, flaw.id()).withScenario(flaw.id());
    Optional<Finding> finding =
        statistics.getFailedTrialCount() > 0
            ? context.reportFinding(
                explorer, checkKey, variant.getFindingName(flaw.id()), query, statistics)
            : Optional.empty();
    String failure = statistics.getError().map(TrialError::reason).orElse(null);
    if (failure != null) {
      context
          .resultCollector()
          .reportFailure(
              Engine.EXPLORER, checkKey.subject(), "in " + flaw.id() + "'s scenario, " + failure);
    }
    List<CheckResult> checks =
        query.rules().stream()
            .filter(name -> name.equals(rule) || statistics.getCounts(name).violationCount() > 0)
            .map(name -> checkKey.createCheck(name, statistics.getCounts(name), failure))
            .toList();
    return new StepResult(checks, finding.stream().toList());
  }
}
