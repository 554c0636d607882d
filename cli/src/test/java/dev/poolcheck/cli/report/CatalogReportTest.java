package dev.poolcheck.cli.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcheck.audit.report.MarkdownRenderer;
import dev.poolcheck.audit.report.Reports;
import dev.poolcheck.audit.results.CheckResult;
import dev.poolcheck.audit.results.Engine;
import dev.poolcheck.audit.results.Finding;
import dev.poolcheck.audit.results.FlawResult;
import dev.poolcheck.audit.results.ResultFiles;
import dev.poolcheck.audit.results.ResultFixtures;
import dev.poolcheck.audit.results.Results;
import dev.poolcheck.audit.results.RunMetadata;
import dev.poolcheck.audit.results.VariantRole;
import dev.poolcheck.audit.results.Verdict;
import dev.poolcheck.cli.CatalogFixtures;
import dev.poolcheck.flaws.Catalog;
import dev.poolcheck.flaws.Flaw;
import dev.poolcheck.flaws.PoolDesign;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CatalogReportTest {
  private static final Path OUTPUT_DIRECTORY = Path.of("out");
  private static final Flaw FLAW = Catalog.getFlaws().get(0);
  private static final Results FOUND = CatalogFixtures.createCatalogResults(List.of(FLAW));

  @ParameterizedTest
  @ValueSource(strings = {RunMetadata.AUDIT, RunMetadata.CATALOG})
  void everyFormatReportsEmptyFailedAndIncompleteRun(String command) {
    var failure = new RunMetadata.EngineFailure(Engine.LINCHECK, null, "it crashed", null);
    RunMetadata run = ResultFixtures.createMetadata(command, List.of(), false, List.of(failure));
    Results results = Results.of(run, List.of(), List.of(), List.of());
    Map<String, String> files = Reports.renderAllFiles(results, OUTPUT_DIRECTORY);
    files.put(ResultFiles.RESULTS_FILE, Reports.renderSummary(results, OUTPUT_DIRECTORY));

    assertThat(files.values())
        .hasSize(5)
        .allSatisfy(
            text ->
                assertThat(text)
                    .contains(
                        "did not finish", "No trial ran", "lincheck engine failed: it crashed"));
  }

  @Test
  void reportStartsWithSummaryAndFlawTable() {
    Document report = renderReport(FOUND);

    assertThat(report.selectFirst("strong").text())
        .isEqualTo("1 of 1 flaw found, and the fix holds for each.");
    assertThat(report.selectFirst("table").select("th").eachText())
        .containsExactly("Id", "Flaw", "Rule", "Article points it out", "Evidence", "Fix");
    assertThat(report.selectFirst("table").select("td").eachText())
        .startsWith(FLAW.id())
        .endsWith("explorer: 1 of 1,200; stress test: 7 of 3,000", "holds");
  }

  @Test
  void partialRunListsOmittedFlawsAndEngines() {
    assertThat(renderReport(FOUND).text())
        .contains("it omits " + (Catalog.getFlaws().size() - 1) + " flaw")
        .contains("Flaws omitted from this run: " + Catalog.getFlaws().get(1).id())
        .contains("Engines that ran no trial: jcstress, lincheck.")
        .doesNotContain("Stress tests on an unmodified JVM found");
  }

  @Test
  void flawWithNoStressViolationIsModelOnly() {
    var missed =
        ResultFixtures.createCheck(
            "pool", ResultFixtures.RULE, Engine.JCSTRESS, 0, FLAW.id(), VariantRole.FLAWED);

    assertThat(renderReport(createResultsWith(missed, null)).text())
        .contains("stress test: model only (0 of 1,200)", "unmodified JVM found 0 of the 1");
  }

  @Test
  void missedFlawIsReportedInEveryFormat() {
    Results missed = createResultsWithVerdicts(Verdict.HELD, Verdict.HELD, null);

    assertThat(renderReport(missed).text()).contains("0 of 1 flaw found.", "Unconfirmed");
    assertThat(Reports.renderSummary(missed, OUTPUT_DIRECTORY))
        .contains("Unconfirmed: " + FLAW.id());
    assertThat(Reports.renderAllFiles(missed, OUTPUT_DIRECTORY).get(Reports.HTML_FILE))
        .contains("flaw: not found");
    assertThat(Reports.renderAllFiles(missed, OUTPUT_DIRECTORY).get(Reports.JUNIT_FILE))
        .contains("<failure");
    assertThat(Reports.renderAllFiles(FOUND, OUTPUT_DIRECTORY).get(Reports.JUNIT_FILE))
        .doesNotContain("<failure");
  }

  @Test
  void fixStatusRequiresHeldOnBase() {
    assertThat(
            renderReport(
                    createResultsWithVerdicts(Verdict.VIOLATED, Verdict.HELD, Verdict.VIOLATED))
                .text())
        .contains("the fix holds for 0 of them", "fix: does not hold");
    assertThat(
            renderReport(
                    createResultsWithVerdicts(Verdict.VIOLATED, Verdict.HELD, Verdict.INCONCLUSIVE))
                .text())
        .contains("the fix holds for 0 of them", "fix: inconclusive");
  }

  @Test
  void skippedFlawIsNeitherFoundNorUnconfirmed() {
    assertThat(renderReport(createResultsWithVerdicts(Verdict.SKIPPED, Verdict.HELD, null)).text())
        .contains("0 of 1 flaw found.", "searches for them: " + FLAW.id())
        .doesNotContain("Unconfirmed");
  }

  @Test
  void publishedPoolListsViolatedRules() {
    Results results =
        createResultsWith(
            ResultFixtures.createCheck(
                "Old", ResultFixtures.RULE, Engine.EXPLORER, 2, null, VariantRole.PUBLISHED),
            ResultFixtures.createFinding(
                "old", "Old", ResultFixtures.RULE, null, VariantRole.PUBLISHED));

    assertThat(renderReport(results).text())
        .contains("Old violates 1 rule.", "accepted-task-runs explorer: 2 of 1,200 Task 1 was")
        .doesNotContain("Unexpected findings");
    assertThat(Reports.renderPublishedFiles(results)).containsKey("docs/report/findings/old.json");
  }

  @Test
  void findingInRepairedPoolIsRenderedInFull() {
    Results results =
        createResultsWith(
            ResultFixtures.createCheck(
                "New", ResultFixtures.RULE, Engine.EXPLORER, 2, null, VariantRole.REPAIRED),
            ResultFixtures.createFinding(
                "new", "New", ResultFixtures.RULE, null, VariantRole.REPAIRED));

    assertThat(renderReport(results).text())
        .contains(
            "Unexpected findings", "New violates accepted-task-runs", "out/findings/new.json");
  }

  @Test
  void htmlReportIsSelfContainedWithMatrixColumnsAndCollapsedTrace() {
    Document page =
        Jsoup.parse(
            Reports.renderAllFiles(
                    CatalogFixtures.createCatalogResults(Catalog.getFlaws()), OUTPUT_DIRECTORY)
                .get(Reports.HTML_FILE));

    assertThat(page.select(".matrix tbody tr")).hasSameSizeAs(Catalog.getFlaws());
    assertThat(page.select("article .columns + details:not([open]) pre"))
        .hasSameSizeAs(Catalog.getFlaws());
    assertThat(page.selectFirst(".threads").select("b").eachText())
        .containsExactly("A", "B", "worker-1");
    assertThat(page.select("[src], link, script")).isEmpty();
    assertThat(page.select("a[href^=#]").eachAttr("href"))
        .allMatch(link -> page.getElementById(link.substring(1)) != null);
  }

  /**
   * A report removes links to flaws that it lacks, so a misspelt id would not be detected there.
   */
  @Test
  void markdownResourcesLinkOnlyToCataloguedFlaws() {
    List<String> ids = Catalog.getFlaws().stream().map(Flaw::id).toList();
    List<String> prose =
        new ArrayList<>(List.of(MarkdownResources.readChecklist(), MarkdownResources.readLimits()));
    Stream.of(PoolDesign.values()).forEach(design -> design.getEssay().ifPresent(prose::add));
    Catalog.getFlaws().forEach(flaw -> prose.add(flaw.explanation() + flaw.fix()));

    assertThat(prose)
        .allSatisfy(
            text ->
                assertThat(MarkdownResources.retainFlawLinks(ids, text)).isEqualTo(text.strip()));
  }

  private static Results createResultsWithVerdicts(Verdict flawed, Verdict repaired, Verdict base) {
    var result = new FlawResult(FLAW.id(), flawed, repaired, base);
    return Results.of(FOUND.run(), FOUND.checks(), List.of(), List.of(result));
  }

  private static Results createResultsWith(CheckResult check, Finding finding) {
    return Results.of(
        FOUND.run(),
        Stream.concat(FOUND.checks().stream(), Stream.of(check)).toList(),
        Stream.concat(FOUND.findings().stream(), Stream.ofNullable(finding)).toList(),
        FOUND.flaws());
  }

  private static Document renderReport(Results results) {
    return MarkdownRenderer.renderToDom(
        Reports.renderAllFiles(results, OUTPUT_DIRECTORY).get(Reports.MARKDOWN_FILE));
  }
}
