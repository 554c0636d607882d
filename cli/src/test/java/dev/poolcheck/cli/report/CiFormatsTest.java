package dev.poolcheck.cli.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.poolcheck.audit.report.Reports;
import dev.poolcheck.audit.report.view.RuleView;
import dev.poolcheck.audit.results.ResultFixtures;
import dev.poolcheck.audit.results.Results;
import dev.poolcheck.cli.CatalogFixtures;
import dev.poolcheck.flaws.Catalog;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.parser.Parser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CiFormatsTest {
  private static final Schema SARIF_SCHEMA =
      SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7)
          .getSchema(CiFormatsTest.class.getResourceAsStream("/schema/sarif-schema-2.1.0.json"));

  static Stream<Results> listResults() {
    return Stream.of(
        ResultFixtures.createAuditResults(),
        ResultFixtures.createAuditResultsWithText("my <b> [a](b) {0}\n"),
        CatalogFixtures.createCatalogResults(Catalog.getFlaws()));
  }

  @ParameterizedTest
  @MethodSource("listResults")
  void sarifConformsToSchema(Results results) throws IOException {
    assertThat(SARIF_SCHEMA.validate(renderSarif(results))).isEmpty();
  }

  @Test
  void sarifSchemaRejectsUnknownField() throws IOException {
    String invalid =
        renderFile(ResultFixtures.createAuditResults(), Reports.SARIF_FILE)
            .replace("startLine", "firstLine");

    assertThat(SARIF_SCHEMA.validate(new ObjectMapper().readTree(invalid))).isNotEmpty();
  }

  @Test
  void sarifResultHasFieldsRequiredByCodeScanning() throws IOException {
    JsonNode run = renderSarif(ResultFixtures.createAuditResults()).at("/runs/0");
    JsonNode location = run.at("/results/0/locations/0/physicalLocation");

    assertThat(run.at("/tool/driver/rules/0/help/text").asText())
        .contains(RuleView.ofRule(ResultFixtures.RULE).statement());
    assertThat(location.at("/artifactLocation/uri").asText()).isEqualTo("example/PoolSubject.java");
    assertThat(location.at("/region/startLine").asInt()).isEqualTo(1);
    assertThat(run.at("/results/0/partialFingerprints/primaryLocationLineHash").asText())
        .matches("[0-9a-f]{32}:1");
    assertThat(run.at("/results/0/codeFlows/0/threadFlows").findValuesAsText("id"))
        .containsExactly("A", "B", "worker-1");
  }

  @Test
  void sarifMessageEscapesLinksAndPlaceholders() throws IOException {
    assertThat(
            renderSarif(ResultFixtures.createAuditResultsWithText("[a](b) {0}"))
                .at("/runs/0/results/0/message/text")
                .asText())
        .startsWith("\\[a\\](b) {{0}}");
  }

  @Test
  void sarifOmitsInjectedFlaws() throws IOException {
    assertThat(
            renderSarif(CatalogFixtures.createCatalogResults(Catalog.getFlaws()))
                .at("/runs/0/results")
                .toString())
        .isEqualTo("[]");
  }

  @Test
  void junitXmlHasTestCasePerRule() {
    Document xml = renderJunitXml(ResultFixtures.createAuditResults());

    assertThat(xml.select("testcase:has(failure)").eachAttr("name"))
        .containsExactly(ResultFixtures.RULE);
    assertThat(xml.selectFirst("failure").text()).contains("./poolcheck replay");
    assertThat(xml.select("skipped").eachAttr("message"))
        .containsExactly("inconclusive: no trial reached it", "skipped: core is never read");
  }

  @ParameterizedTest
  @MethodSource("listResults")
  void junitXmlTotalsMatchTestCases(Results results) {
    var tagsByAttribute =
        Map.of("tests", "testcase", "failures", "failure", "errors", "error", "skipped", "skipped");
    List<Element> suites = renderJunitXml(results).select("testsuite");

    assertThat(suites).hasSize(2);
    for (Element suite : suites) {
      tagsByAttribute.forEach(
          (total, tag) ->
              assertThat(suite.select(tag)).hasSize(Integer.parseInt(suite.attr(total))));
    }
  }

  private static JsonNode renderSarif(Results results) throws IOException {
    return new ObjectMapper().readTree(renderFile(results, Reports.SARIF_FILE));
  }

  private static Document renderJunitXml(Results results) {
    return Jsoup.parse(renderFile(results, Reports.JUNIT_FILE), Parser.xmlParser());
  }

  private static String renderFile(Results results, String name) {
    return Reports.renderAllFiles(results, Path.of("out")).get(name);
  }
}
