package dev.poolcheck.audit.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcheck.audit.results.Baseline;
import dev.poolcheck.audit.results.Diagnosis;
import dev.poolcheck.audit.results.Engine;
import dev.poolcheck.audit.results.Finding;
import dev.poolcheck.audit.results.ResultFixtures;
import dev.poolcheck.audit.results.Results;
import dev.poolcheck.audit.run.CheckKey;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.parser.Parser;
import org.junit.jupiter.api.Test;

class BaselineReportTest {
  private static final Path OUTPUT_DIRECTORY = Path.of("out");
  private static final Results AUDIT = ResultFixtures.createAuditResults();
  private static final Finding FINDING = AUDIT.findings().get(0);
  private static final String SIGNATURE = FINDING.diagnosis().signature();
  private static final String REASON = "<b>Ticket</b> | *12* & [more](x)";

  @Test
  void findingIncludesItsBaselineEntry() {
    String markdown = Reports.renderFinding(FINDING, OUTPUT_DIRECTORY.resolve(FINDING.file()));

    assertThat(MarkdownRenderer.renderToDom(markdown).select("code.language-json").text())
        .isEqualTo(Baseline.formatEntry(FINDING));
  }

  @Test
  void waivedAndUnseenEntriesAppearInEveryReportExceptSarif() {
    Results results =
        applyBaseline(AUDIT, createEntry(SIGNATURE, null), createEntry("gone/away", null));
    Map<String, String> files = Reports.renderAllFiles(results, OUTPUT_DIRECTORY);

    assertThat(
            List.of(
                Reports.renderSummary(results, OUTPUT_DIRECTORY),
                MarkdownRenderer.renderToDom(files.get(Reports.MARKDOWN_FILE)).text(),
                Jsoup.parse(files.get(Reports.HTML_FILE)).text(),
                String.join(" ", renderJunitXml(results).select("skipped").eachAttr("message"))))
        .allSatisfy(text -> assertThat(text).contains("waived: " + REASON, "not seen: " + REASON));
    assertThat(renderJunitXml(results).select("failure, testsuite[failures=1]")).isEmpty();
    assertThat(files.get(Reports.SARIF_FILE)).doesNotContain(SIGNATURE);
  }

  @Test
  void expiredEntryIsReportedAndItsFindingFails() {
    Results results = applyBaseline(AUDIT, createEntry(SIGNATURE, "2001-02-03"));

    assertThat(Reports.renderSummary(results, OUTPUT_DIRECTORY))
        .contains("expired after 2001-02-03", "Violated: ");
    assertThat(renderJunitXml(results).select("failure")).hasSize(1);
    assertThat(Reports.renderAllFiles(results, OUTPUT_DIRECTORY).get(Reports.SARIF_FILE))
        .contains(SIGNATURE);
  }

  @Test
  void secondFindingOfWaivedRuleFails() {
    var diagnosis =
        new Diagnosis("lost", "Another bug.", "lost/cancel", List.of(), List.of(), null);
    Finding second =
        CheckKey.of("MyPool", Engine.EXPLORER)
            .createFinding(
                "two", ResultFixtures.RULE, FINDING.recipe(), diagnosis, FINDING.witness());
    Results results =
        applyBaseline(
            Results.of(AUDIT.run(), AUDIT.checks(), List.of(FINDING, second), List.of()),
            createEntry(SIGNATURE, null));

    assertThat(renderJunitXml(results).select("failure").eachAttr("message"))
        .containsExactly("Another bug.");
    assertThat(Reports.renderSummary(results, OUTPUT_DIRECTORY)).contains("2 findings, 1 waived");
  }

  private static Baseline.Entry createEntry(String signature, String expires) {
    return new Baseline.Entry("MyPool", signature, REASON, expires);
  }

  private static Results applyBaseline(Results results, Baseline.Entry... entries) {
    return new Baseline(1, List.of(entries)).applyTo(results);
  }

  private static Document renderJunitXml(Results results) {
    return Jsoup.parse(
        Reports.renderAllFiles(results, OUTPUT_DIRECTORY).get(Reports.JUNIT_FILE),
        Parser.xmlParser());
  }
}
