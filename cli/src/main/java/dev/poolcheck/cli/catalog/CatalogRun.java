package dev.poolcheck.cli.catalog;

import dev.poolcheck.audit.explore.ExplorerClient;
import dev.poolcheck.audit.fork.ForkedJvmPool;
import dev.poolcheck.audit.results.CheckResult;
import dev.poolcheck.audit.results.Engine;
import dev.poolcheck.audit.results.FlawResult;
import dev.poolcheck.audit.results.Results;
import dev.poolcheck.audit.results.RunMetadata;
import dev.poolcheck.audit.results.Verdict;
import dev.poolcheck.audit.run.Listener;
import dev.poolcheck.audit.run.ResultCollector;
import dev.poolcheck.audit.run.RunOptions;
import dev.poolcheck.audit.run.TempDirectory;
import dev.poolcheck.cli.lincheck.LincheckClient;
import dev.poolcheck.flaws.Flaw;
import dev.poolcheck.flaws.PoolDesign;
import dev.poolcheck.lincheck.ModelCheck;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** Checks flaws and their fixes: the explorer and Lincheck in parallel, and then jcstress. */
public final class CatalogRun {
  public static final Duration DEFAULT_BUDGET = Duration.ofMinutes(2);

  private final CatalogRunContext context;
  private final FlawSelection selection;
  private final List<ForkedJvmPool.ForkTask> tasks = new ArrayList<>();
  private final Queue<StepResult> stepResults = new ConcurrentLinkedQueue<>();
  private final AtomicInteger completedStepCount = new AtomicInteger();
  private int stepCount;

  private CatalogRun(CatalogRunContext context, FlawSelection selection) {
    this.context = context;
    this.selection = selection;
  }

  /**
   * Checks {@code flaws}; if it is empty, checks every flaw and runs every {@link FullPoolCheck}.
   */
  public static Results runCatalog(List<Flaw> flaws, RunOptions options, Listener listener)
      throws IOException, InterruptedException {
    FlawSelection selection = FlawSelection.of(flaws, options.shard());
    try (var tempDirectory = new TempDirectory();
        var resultCollector = new ResultCollector(RunMetadata.CATALOG, options, listener)) {
      List<String> flags =
          options.uses(Engine.EXPLORER)
              ? ExplorerClient.createJvmFlags(List.of(), tempDirectory.getPath())
              : List.of();
      resultCollector.beginRun(
          ExplorerClient.removeTempPaths(flags, tempDirectory.getPath()),
          PoolVariant.JDK.subject().computeHashes(),
          file -> false);
      var context =
          new CatalogRunContext(
              resultCollector,
              CatalogLimits.forBudget(options.budget()),
              options.seed(),
              tempDirectory.getPath());
      var run = new CatalogRun(context, selection);
      if (options.uses(Engine.LINCHECK)) {
        run.planLincheck();
      }
      if (options.uses(Engine.EXPLORER)) {
        run.planExplorer();
      }
      StepResult modelResult = run.runPlannedSteps(flags);
      List<CheckResult> checks = new ArrayList<>(modelResult.checks());
      if (options.uses(Engine.JCSTRESS)) {
        List<CheckResult> stressChecks =
            new StressChecks(context, selection, modelResult.findings()).run();
        resultCollector.addChecks(stressChecks);
        checks.addAll(stressChecks);
      }
      if (selection.isFullCatalog() || options.shard().count() > 1) {
        new FallbackCanaryCheck(context, flags).run(checks);
      }
      return resultCollector.finishRun(
          selection.getShardFlaws().stream()
              .map(flaw -> run.createFlawResult(flaw, checks))
              .toList());
    }
  }

  /** Runs the explorer's and Lincheck's steps, one per core at a time. */
  private StepResult runPlannedSteps(List<String> jvmFlags)
      throws IOException, InterruptedException {
    try (var jvmPool = new ForkedJvmPool(jvmFlags, context.tempDirectory())) {
      jvmPool.runTasks(tasks);
    }
    return StepResult.concat(stepResults);
  }

  /** Reports an engine failure if {@code flaw} was requested by id and no engine checked it. */
  private FlawResult createFlawResult(Flaw flaw, List<CheckResult> checks) {
    FlawResult result = FlawVerdictAggregator.aggregateVerdicts(flaw, checks);
    if (!selection.isFullCatalog() && result.flawed() == Verdict.SKIPPED) {
      context
          .resultCollector()
          .reportFailure(
              FlawVerdictAggregator.getSearchingEngine(flaw),
              flaw.id(),
              "--engine excludes it, and no other engine found the flaw");
    }
    return result;
  }

  /**
   * Adds all cases as one task, as Lincheck warms up slowly. It occupies one thread of the JVM
   * pool.
   */
  private void planLincheck() {
    var lincheckChecks = new LincheckChecks(context, selection);
    List<ModelCheck> cases = lincheckChecks.getShardCases();
    stepCount += cases.size();
    context
        .resultCollector()
        .setBound("Lincheck depth", Integer.toString(context.limits().getLincheckDepth()));
    tasks.add(
        unused -> {
          try (var lincheck = new LincheckClient(context.tempDirectory())) {
            for (ModelCheck lincheckCase : cases) {
              completeStep(lincheckChecks.runCase(lincheck, lincheckCase));
            }
          }
        });
  }

  private void planExplorer() {
    CatalogLimits limits = context.limits();
    context
        .resultCollector()
        .setBound("schedules to find a flaw", "at most " + limits.getMaxTrialsToFindFlaw());
    context
        .resultCollector()
        .setBound("schedules to check a fix", "at least " + limits.getTrialsToCheckFix(1));
    for (Flaw flaw : selection.getShardFlaws()) {
      FlawCheck.of(context, flaw).ifPresent(flawCheck -> addStep(flawCheck::run));
    }
    if (selection.isFullCatalog()) {
      context
          .resultCollector()
          .setBound(
              "full check of each pool",
              "%d scenarios; %d schedules each if repaired, %d if as published, %d if it races"
                  .formatted(
                      FullPoolCheck.getScenarios().size(),
                      limits.getTrialsPerRepairedScenario(),
                      limits.getTrialsPerPublishedScenario(),
                      limits.getTrialsPerRacyScenario()));
      context
          .resultCollector()
          .setBound(
              "seed of the published pools' full checks", "always " + FullPoolCheck.PUBLISHED_SEED);
      // The slowest checks come first, so that the forked JVMs finish at about the same time.
      List<PoolVariant> pools =
          Stream.concat(
                  Stream.of(PoolDesign.values()).map(PoolVariant::ofRepaired),
                  Stream.of(PoolDesign.values()).map(PoolVariant::ofPublished))
              .toList();
      selection
          .shard()
          .selectShardItems(pools)
          .forEach(pool -> addStep(new FullPoolCheck(context, pool)::run));
    }
  }

  private void addStep(ForkedJvmPool.ForkCallable<StepResult> step) {
    stepCount++;
    tasks.add(jvmClient -> completeStep(step.run(jvmClient)));
  }

  /** Called by any thread of the JVM pool. The next checkpoint includes the step's checks. */
  private void completeStep(StepResult result) {
    stepResults.add(result);
    context.resultCollector().addChecks(result.checks());
    context
        .resultCollector()
        .reportProgress("searching schedules", completedStepCount.incrementAndGet(), stepCount);
  }
}
