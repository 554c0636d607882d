package dev.poolcheck.audit.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcheck.audit.jdk.JdkBug;
import dev.poolcheck.audit.report.view.Interleaving;
import dev.poolcheck.audit.report.view.RuleView;
import dev.poolcheck.audit.results.Finding;
import dev.poolcheck.audit.results.ResultFixtures;
import dev.poolcheck.audit.results.Results;
import dev.poolcheck.audit.results.TraceStep;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.Test;

class AuditReportTest {
  private static final Path OUTPUT_DIRECTORY = Path.of("out");
  private static final Results AUDIT = ResultFixtures.createAuditResults();
  private static final Finding FINDING = AUDIT.findings().get(0);

  @Test
  void renderFindingIncludesRuleScenarioTraceEvidenceAndReplay() {
    assertThat(Reports.renderFinding(FINDING, OUTPUT_DIRECTORY.resolve(FINDING.file())))
        .startsWith("### `MyPool` violates accepted-task-runs\n")
        .containsSubsequence(
            RuleView.ofRule(ResultFixtures.RULE).statement(),
            "Task 1 was accepted and never ran.",
            ResultFixtures.SCENARIO,
            """
               A       B       worker-1
            1  execute(task 1)
            2  reads state: RUNNING            Pool.java:40
            3  |       writes state: SHUTDOWN  Pool.java:9
               (3 steps left out)
            4  |       |       ends            Pool.java:71
            5  queue.offer(task 1)             Pool.java:41
            """,
            """
            Pool.java:9   state = SHUTDOWN;
            Pool.java:40  if (state == RUNNING) {
            """,
            "- Task 1 is in the queue.",
            "Stress test: 7 of 3,000",
            "Also violates: shutdown-terminates",
            "`--trait SHUTDOWN_DISCARDS_QUEUE`",
            "[full trace](out/findings/one.trace.txt)",
            "./poolcheck replay out/findings/one.json");
  }

  @Test
  void findingWithNoStressViolationIsModelOnly() {
    assertThat(
            Reports.renderFinding(
                FINDING.withRealThreads(new Finding.StressCounts(0, 500)), OUTPUT_DIRECTORY))
        .contains("Stress test: model only (0 of 500)");
  }

  @Test
  void inheritedFindingNamesJdkBugAndSuggestsNoTrait() {
    JdkBug jdk = JdkBug.STRANDED_QUEUE;
    var inherited =
        new Finding(
            FINDING.subject(),
            FINDING.rule(),
            FINDING.file(),
            FINDING.engine(),
            null,
            null,
            FINDING.recipe(),
            FINDING.diagnosis().withInheritedFlaw(jdk.getId()),
            FINDING.witness(),
            null);

    assertThat(Reports.renderFinding(inherited, OUTPUT_DIRECTORY))
        .contains(
            jdk.getId() + " (" + jdk.getTitle() + ")",
            "CWE-362",
            "--allow-inherited",
            "Stress test: not run")
        .doesNotContain("--trait");
  }

  @Test
  void findingCitesCweIdOfItsRule() {
    Finding leak = ResultFixtures.createFinding("leak", "MyPool", "no-thread-leak", null, null);

    assertThat(Reports.renderFinding(leak, OUTPUT_DIRECTORY)).contains("CWE-772");
  }

  @Test
  void sourceListingOmitsLineThatRepeatsItsStep() {
    var redundantStep = new TraceStep("A", "P.java:1", "lock.lock() waits", "lock.lock();");
    var informativeStep = new TraceStep("A", "P.java:2", "queue.offer()", "queue.offer(PILL);");

    assertThat(
            Interleaving.of(List.of(redundantStep, informativeStep, informativeStep))
                .getSourceListing())
        .isEqualTo("P.java:2  queue.offer(PILL);");
  }

  @Test
  void diagramWrapsLongStepInItsColumnWithoutTruncation() {
    String text = "word ".repeat(40) + "x".repeat(200);
    String diagram =
        Interleaving.of(
                List.of(new TraceStep("A", null, "-", null), new TraceStep("B", null, text, null)))
            .getDiagram();

    assertThat(diagram.lines().skip(2)).allMatch(l -> l.length() < 85 && l.charAt(3) == '|');
    assertThat(diagram.replaceAll("[ |\n]", "")).endsWith(text.replace(" ", ""));
  }

  @Test
  void ruleTableHasVerdictPerRuleAndEngine() {
    Map<String, String> files = Reports.renderAllFiles(AUDIT, OUTPUT_DIRECTORY);

    assertThat(files.get(Reports.MARKDOWN_FILE))
        .contains(
            "| accepted-task-runs | **violated**: 3 of 1,200 | held: 0 of 1,200 (900 reached) |",
            "| never-below-core | skipped: core is never read | not run |",
            "[full trace](findings/one.trace.txt)");
    assertThat(files).containsKey("findings/one.trace.txt");
    assertThat(Jsoup.parse(files.get(Reports.HTML_FILE)).select(".matrix td").eachText())
        .containsSequence("violated 3 of 1,200", "held 0 of 1,200 (900 reached)");
  }

  @Test
  void checkpointIncludesFindingAndTraceFiles() {
    assertThat(Reports.renderCheckpoint(AUDIT, AUDIT.findings(), OUTPUT_DIRECTORY).keySet())
        .containsExactly("findings/one.json", "findings/one.trace.txt", "results.json");
  }

  @Test
  void summaryCountsDistinctTrialsAndListsUntestedRules() {
    assertThat(Reports.renderSummary(AUDIT, OUTPUT_DIRECTORY))
        .contains(
            "MyPool: 1 finding. Rules: 1 violated, 1 held, 1 inconclusive, 1 skipped.",
            "Not tested (inconclusive): no-deadlock: no trial reached it",
            "Trials: explorer 1,200, jcstress 1,200. Seed: -9223372036854775807.")
        .doesNotContain("Not a pass");
  }

  @Test
  void reportWithManyFindingsFitsCommentSizeLimit() {
    List<Finding> findings =
        IntStream.range(0, 100)
            .mapToObj(
                n ->
                    ResultFixtures.createFinding(
                        "f" + n, "MyPool", ResultFixtures.RULE, null, null))
            .toList();
    Results results = Results.of(AUDIT.run(), AUDIT.checks(), findings, List.of());

    assertThat(Reports.renderAllFiles(results, OUTPUT_DIRECTORY).get(Reports.MARKDOWN_FILE))
        .contains("findings/f99.json", "The other 90 are in")
        .hasSizeLessThan(65_536);
  }
}
