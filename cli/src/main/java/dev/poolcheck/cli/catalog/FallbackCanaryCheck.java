package dev.poolcheck.cli.catalog;

import dev.poolcheck.audit.canary.CanaryCheck;
import dev.poolcheck.audit.fork.ForkedJvmException;
import dev.poolcheck.audit.fork.ForkedJvmPool;
import dev.poolcheck.audit.results.CheckResult;
import dev.poolcheck.audit.results.Engine;
import dev.poolcheck.audit.results.VariantRole;
import dev.poolcheck.audit.run.RuleCounts;
import dev.poolcheck.cli.lincheck.LincheckClient;
import dev.poolcheck.flaws.Catalog;
import dev.poolcheck.flaws.Flaw;
import dev.poolcheck.lincheck.ModelCheck;
import dev.poolcheck.lincheck.ModelChecks;
import dev.poolcheck.stress.Launch;
import dev.poolcheck.stress.runner.ScenarioRunner;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Runs a canary on each engine that found no flaw. Normally the flaws serve as canaries, but a
 * shard may be assigned none that an engine can find.
 */
record FallbackCanaryCheck(CatalogRunContext context, List<String> explorerFlags) {
  /** A flaw that occurs in every execution. */
  private static final String LINCHECK_CANARY_ID = "CNT-07";

  private static final Duration STRESS_TIME = Duration.ofSeconds(4);

  /** Returns the engines that ran trials and found no injected flaw. */
  static List<Engine> findUnvalidatedEngines(List<CheckResult> checks) {
    Set<Engine> validatedEngines =
        checks.stream()
            .filter(check -> check.role() == VariantRole.FLAWED && check.violations() > 0)
            .map(CheckResult::engine)
            .collect(Collectors.toSet());
    return checks.stream()
        .filter(check -> check.trials() > 0 && !validatedEngines.contains(check.engine()))
        .map(CheckResult::engine)
        .distinct()
        .toList();
  }

  /** Runs a canary on each engine that {@code checks} do not validate. */
  void run(List<CheckResult> checks) throws IOException, InterruptedException {
    var canaryCheck = new CanaryCheck(context.resultCollector());
    for (Engine engine : findUnvalidatedEngines(checks)) {
      switch (engine) {
        case EXPLORER -> {
          try (var jvmPool = new ForkedJvmPool(explorerFlags, context.tempDirectory())) {
            jvmPool.runTasks(
                List.of(jvmClient -> canaryCheck.checkExplorer(jvmClient, context.seed())));
          }
        }
        case JCSTRESS -> {
          Launch launch = Launch.of(context.tempDirectory(), STRESS_TIME);
          canaryCheck.checkStressResult(
              ScenarioRunner.run(List.of(CanaryCheck.createStressJob()), launch).get(0));
        }
        case LINCHECK -> checkLincheck(canaryCheck);
      }
    }
  }

  private void checkLincheck(CanaryCheck canaryCheck) throws InterruptedException {
    Flaw flaw = Catalog.findFlaw(LINCHECK_CANARY_ID).orElseThrow();
    ModelCheck lincheckCase =
        ModelChecks.all().stream()
            .filter(candidate -> candidate.getSubject().equals(flaw.getFlawedSubject()))
            .findFirst()
            .orElseThrow();
    try (var lincheck = new LincheckClient(context.tempDirectory())) {
      canaryCheck.recordResult(
          Engine.LINCHECK,
          flaw.id(),
          lincheck.runCase(lincheckCase, 1).getCounts(),
          Optional.empty());
    } catch (ForkedJvmException e) {
      canaryCheck.recordResult(
          Engine.LINCHECK, flaw.id(), RuleCounts.NONE, Optional.of(e.getDescription()));
    }
  }
}
