package dev.poolcheck.cli.catalog;

import dev.poolcheck.audit.engines.StressResultAdapter;
import dev.poolcheck.audit.results.CheckResult;
import dev.poolcheck.audit.results.Counterexample;
import dev.poolcheck.audit.results.Diagnosis;
import dev.poolcheck.audit.results.Engine;
import dev.poolcheck.audit.results.Finding;
import dev.poolcheck.audit.results.VariantRole;
import dev.poolcheck.audit.run.CheckKey;
import dev.poolcheck.audit.run.ResultCollector;
import dev.poolcheck.audit.run.RuleCounts;
import dev.poolcheck.flaws.Catalog;
import dev.poolcheck.flaws.Flaw;
import dev.poolcheck.flaws.VariantKind;
import dev.poolcheck.stress.Launch;
import dev.poolcheck.stress.pools.FlawStressTest;
import dev.poolcheck.stress.pools.FlawStressTestResult;
import dev.poolcheck.stress.pools.FlawStressTestRunner;
import dev.poolcheck.stress.runner.Job;
import dev.poolcheck.stress.runner.JobResult;
import dev.poolcheck.stress.runner.ScenarioRunner;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * The jcstress phase of a catalog run. It needs every core, so it runs after the other engines.
 *
 * @param modelFindings the findings of the other engines, to which this phase adds stress counts
 */
record StressChecks(
    CatalogRunContext context, FlawSelection selection, List<Finding> modelFindings) {
  /** A flawed pool's job stops at this count, which leaves its time to the other jobs. */
  private static final int MAX_VIOLATION_COUNT = 10;

  /** One flaw's scenario on one variant of its pool. */
  private record StressTarget(Flaw flaw, PoolVariant variant) {
    String getRule() {
      return flaw.rule().orElseThrow();
    }

    Job createJob() {
      Job job = Job.of(variant.subject().spec(), flaw.scenario().orElseThrow());
      return variant.role() == VariantRole.REPAIRED
          ? job
          : job.stoppingAfter(MAX_VIOLATION_COUNT, getRule());
    }
  }

  List<CheckResult> run() throws IOException, InterruptedException {
    List<CheckResult> checks = new ArrayList<>();
    List<StressTarget> targets = listTargets();
    if (!targets.isEmpty()) {
      Launch launch = createLaunch(context.limits().getStressTime(targets.size()));
      List<JobResult> results =
          context
              .resultCollector()
              .runWithProgress(
                  "jcstress, scenarios",
                  launch.budget(),
                  () ->
                      ScenarioRunner.run(
                          targets.stream().map(StressTarget::createJob).toList(), launch));
      for (int i = 0; i < targets.size(); i++) {
        checks.addAll(processJobResult(targets.get(i), new StressResultAdapter(results.get(i))));
      }
    }
    List<FlawStressTest> tests =
        FlawStressTestRunner.getTestsOfFlaws(
            selection.getShardFlaws().stream().map(Flaw::id).toList());
    if (!tests.isEmpty()) {
      long defaultMillis = FlawStressTestRunner.getDefaultBudget(tests).toMillis();
      Launch launch =
          createLaunch(
              Duration.ofMillis(
                  Math.max(defaultMillis, context.limits().scaleCount(defaultMillis))));
      for (FlawStressTestResult result :
          context
              .resultCollector()
              .runWithProgress(
                  "jcstress, hand-written tests",
                  launch.budget(),
                  () -> FlawStressTestRunner.runTests(tests, launch))) {
        checks.add(processTestResult(result));
      }
    }
    return checks;
  }

  private Launch createLaunch(Duration budget) {
    return new Launch(context.tempDirectory(), budget, List.of(), context.limits().isDeep());
  }

  private List<StressTarget> listTargets() {
    List<StressTarget> targets = new ArrayList<>();
    for (Flaw flaw : selection.getShardFlaws()) {
      if (flaw.scenario().isPresent()) {
        targets.add(new StressTarget(flaw, PoolVariant.ofFlawed(flaw)));
        targets.add(new StressTarget(flaw, PoolVariant.ofRepaired(flaw.design())));
        if (flaw.alsoInJdk()) {
          targets.add(new StressTarget(flaw, PoolVariant.JDK));
        }
      }
    }
    return targets;
  }

  private List<CheckResult> processJobResult(StressTarget target, StressResultAdapter samples)
      throws IOException {
    ResultCollector resultCollector = context.resultCollector();
    PoolVariant variant = target.variant();
    String id = target.flaw().id();
    CheckKey checkKey = variant.createCheckKey(Engine.JCSTRESS, id).withScenario(id);
    String inconclusiveReason = samples.findInconclusiveReason().orElse(null);
    if (inconclusiveReason != null) {
      resultCollector.reportFailure(
          Engine.JCSTRESS, checkKey.subject(), "in " + id + "'s scenario, " + inconclusiveReason);
    }
    List<CheckResult> checks = new ArrayList<>();
    for (String rule :
        variant.role() == VariantRole.REPAIRED
            ? CatalogRunContext.ALL_RULES
            : Set.of(target.getRule())) {
      List<JobResult.SymptomSummary> symptoms = samples.getSymptomSummaries(rule);
      if (rule.equals(target.getRule()) || !symptoms.isEmpty()) {
        checks.add(checkKey.createCheck(rule, samples.getCounts(rule), inconclusiveReason));
      }
      Finding.StressCounts stressCounts = samples.getStressCounts(rule).orElse(null);
      if (stressCounts == null) {
        continue;
      }
      String name = variant.getFindingName(id) + (rule.equals(target.getRule()) ? "" : "-" + rule);
      String file = Finding.toFileName(name);
      if (hasModelFinding(file, rule)) {
        resultCollector.recordStressCounts(file, rule, stressCounts);
      } else if (!symptoms.isEmpty()) {
        resultCollector.addFinding(
            samples.createFinding(
                checkKey, name + "-jcstress", variant.subject().recipe(), rule, symptoms.get(0)));
      }
    }
    return checks;
  }

  private boolean hasModelFinding(String file, String rule) {
    return modelFindings.stream()
        .anyMatch(finding -> finding.file().equals(file) && finding.rule().equals(rule));
  }

  private CheckResult processTestResult(FlawStressTestResult result) throws IOException {
    FlawStressTest test = result.test();
    Flaw flaw = Catalog.findFlaw(test.flawId()).orElseThrow();
    boolean isFlawed = test.variantKind() == VariantKind.FLAWED;
    PoolVariant variant =
        isFlawed ? PoolVariant.ofFlawed(flaw) : PoolVariant.ofRepaired(flaw.design());
    CheckKey checkKey = variant.createCheckKey(Engine.JCSTRESS, flaw.id()).withTest(test.name());
    String rule = flaw.rule().or(flaw::part).orElseThrow();
    String inconclusiveReason = result.getInconclusiveReason();
    if (inconclusiveReason != null) {
      context
          .resultCollector()
          .reportFailure(
              Engine.JCSTRESS, checkKey.subject(), test.name() + ": " + inconclusiveReason);
    } else if (isFlawed && !result.isAsExpected()) {
      context
          .resultCollector()
          .reportFailure(
              Engine.JCSTRESS, checkKey.subject(), test.name() + " missed its known flaw");
    }
    var stressCounts = new Finding.StressCounts(result.forbiddenCount(), result.sampleCount());
    if (isFlawed && flaw.part().isPresent() && result.sampleCount() > 0) {
      context
          .resultCollector()
          .recordStressCounts(Finding.toFileName(flaw.id()), rule, stressCounts);
    } else if (!isFlawed && result.forbiddenCount() > 0) {
      var diagnosis =
          new Diagnosis(
              "forbidden-outcome",
              test.forbiddenOutcome(),
              test.name(),
              List.of(),
              List.of(),
              null);
      Counterexample counterexample = Counterexample.ofTest(test.name());
      context
          .resultCollector()
          .addFinding(
              checkKey
                  .createFinding(
                      test.name(), rule, variant.subject().recipe(), diagnosis, counterexample)
                  .withRealThreads(stressCounts));
    }
    var counts =
        new RuleCounts(result.sampleCount(), result.reachedCount(), result.forbiddenCount());
    return checkKey.createCheck(rule, counts, inconclusiveReason);
  }
}
