package dev.poolcheck.benchmarks.waits;

import dev.poolcheck.audit.explore.ExplorationStatistics;
import dev.poolcheck.audit.explore.ExplorerClient;
import dev.poolcheck.audit.explore.SearchQuery;
import dev.poolcheck.audit.fork.ForkedJvmClient;
import dev.poolcheck.audit.run.Deadline;
import dev.poolcheck.audit.run.TempDirectory;
import dev.poolcheck.audit.search.FailingScenario;
import dev.poolcheck.audit.search.ShrinkSession;
import dev.poolcheck.audit.subject.ResolvedSubject;
import dev.poolcheck.contract.scenario.Round;
import dev.poolcheck.contract.scenario.Scenario;
import dev.poolcheck.contract.search.ScenarioGenerator;
import dev.poolcheck.flaws.Catalog;
import dev.poolcheck.flaws.Flaw;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Times the shrinking of a flaw's scenario, padded with generated rounds, in a warm forked JVM. */
final class ShrinkBenchmark {
  /** A race whose violation no later round can undo. */
  private static final Flaw FLAW = Catalog.findFlaw("CNT-05").orElseThrow();

  private static final Set<String> RULES = Set.of(FLAW.rule().orElseThrow());
  private static final int RUN_COUNT = 5;

  private ShrinkBenchmark() {}

  static void printMedianShrinkTime(int operationCount) throws Exception {
    try (var tempDirectory = new TempDirectory();
        var jvmClient =
            new ForkedJvmClient(
                List.of(),
                ExplorerClient.createJvmFlags(List.of(), tempDirectory.getPath()),
                tempDirectory.getPath())) {
      ResolvedSubject subject = ResolvedSubject.ofBuiltIn(FLAW.id(), FLAW.getFlawedSubject());
      var explorer = new ExplorerClient(jvmClient, subject, 1, Deadline.never());
      var generator =
          new ScenarioGenerator(1, explorer.detectCapabilities().getValue().orElseThrow());
      List<FailingScenario> failures = new ArrayList<>();
      long scenarioIndex = 0;
      for (int runNumber = 0; runNumber < RUN_COUNT; runNumber++) {
        Scenario padded = Scenario.parse(FLAW.scenario().orElseThrow());
        while (padded.getOperationCount() < operationCount) {
          List<Round> rounds = new ArrayList<>(padded.rounds());
          rounds.add(generator.generateScenario(scenarioIndex++).rounds().get(0));
          padded = new Scenario(padded.settings(), rounds);
        }
        ExplorationStatistics statistics = explorer.runTrials(SearchQuery.of(padded, RULES), 200);
        failures.add(
            new FailingScenario(
                statistics.getPrimarySymptoms().get(0),
                padded,
                statistics,
                FailingScenario.Source.SEARCH));
      }
      Stopwatch.printMedianSeconds(
          "Shrinking and tracing a failure of " + operationCount + " operations",
          RUN_COUNT,
          runNumber -> {
            var session =
                new ShrinkSession(
                    explorer, RULES, failures.get(runNumber - 1), (scenario, statistics) -> {});
            session.shrink(1);
            if (session.traceSmallestFailure().isEmpty()) {
              throw new IllegalStateException(
                  ExplorerClient.describeUntraceable(failures.get(runNumber - 1).symptom()));
            }
          });
    }
  }
}
