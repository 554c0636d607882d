package dev.poolcheck.audit.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcheck.audit.report.text.ShellCommandFormatter;
import dev.poolcheck.audit.results.Finding;
import dev.poolcheck.audit.results.ResultFixtures;
import dev.poolcheck.audit.results.Results;
import java.io.ByteArrayInputStream;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A subject's thread names and exception messages never change a report's structure. */
class ReportEscapingTest {
  private static final Path OUTPUT_DIRECTORY = Path.of("out");
  private static final Map<String, String> PLAIN_TEXT_REPORTS =
      Reports.renderAllFiles(ResultFixtures.createAuditResultsWithText("plain"), OUTPUT_DIRECTORY);

  static Stream<String> listMarkupTexts() {
    return Stream.of(
        "<script>alert(1)</script> <img src=x> <!-- ",
        "\"'></pre></title></failure>]]> &amp; &#60;",
        "**bold** _slanted_ __init__ ~~gone~~ [link](page) ![image](file)",
        "a | b \\| c \\",
        "`code` `` ```",
        "one\n```\n# two\n\n- three\r\n    four",
        "# heading #",
        "> quote",
        "- item",
        "12. item",
        "---",
        "${7 * 7} <#if true> $(echo word) $HOME it's");
  }

  @ParameterizedTest
  @MethodSource("listMarkupTexts")
  void markdownReportEscapesMarkup(String text) {
    Document report = MarkdownRenderer.renderToDom(renderFile(text, Reports.MARKDOWN_FILE));

    assertThat(listTagNames(report))
        .isEqualTo(
            listTagNames(
                MarkdownRenderer.renderToDom(PLAIN_TEXT_REPORTS.get(Reports.MARKDOWN_FILE))));
    assertThat(report.select("h1 code, td, li").eachText())
        .filteredOn(rendered -> rendered.equals(collapseWhitespace(text)))
        .hasSize(3);
  }

  @ParameterizedTest
  @MethodSource("listMarkupTexts")
  void htmlReportEscapesMarkup(String text) {
    Document page = Jsoup.parse(renderFile(text, Reports.HTML_FILE));

    assertThat(listTagNames(page))
        .isEqualTo(listTagNames(Jsoup.parse(PLAIN_TEXT_REPORTS.get(Reports.HTML_FILE))));
    assertThat(page.select(".happened, .threads b").eachText())
        .containsExactly(collapseWhitespace(text), collapseWhitespace(text));
  }

  @ParameterizedTest
  @MethodSource("listMarkupTexts")
  void junitXmlEscapesMarkup(String text) throws Exception {
    var failure =
        parseXml(renderFile(text, Reports.JUNIT_FILE)).getElementsByTagName("failure").item(0);

    assertThat(collapseWhitespace(failure.getAttributes().getNamedItem("message").getNodeValue()))
        .isEqualTo(collapseWhitespace(text));
  }

  @Test
  void everyReportEscapesControlCharacters() throws Exception {
    String text = "a\u001b[2Jb\0c\u202ed\ud800e";
    Results results = ResultFixtures.createAuditResultsWithText(text);
    List<String> reports =
        new ArrayList<>(List.of(Reports.renderSummary(results, OUTPUT_DIRECTORY)));
    reports.add(Reports.renderFinding(results.findings().get(0), OUTPUT_DIRECTORY));
    Stream.of(
            Reports.MARKDOWN_FILE, Reports.HTML_FILE, Reports.JUNIT_FILE, "findings/one.trace.txt")
        .forEach(name -> reports.add(renderFile(text, name)));

    assertThat(reports)
        .allSatisfy(
            report ->
                assertThat(report)
                    .contains("a\\u001b[2Jb\\u0000c\\u202ed\\ud800e")
                    .doesNotContain("\u001b", "\0", "\u202e", "\ud800"));
    assertThat(
            parseXml(renderFile(text, Reports.JUNIT_FILE))
                .getElementsByTagName("failure")
                .getLength())
        .isOne();
  }

  @Test
  void findingPathIsQuotedInCommandAndEncodedInLink() {
    Finding finding = ResultFixtures.createAuditResults().findings().get(0);
    Document rendered =
        MarkdownRenderer.renderToDom(
            Reports.renderFinding(finding, Path.of("-my (1) #2/it's.json")));

    assertThat(rendered.select("pre").last().text())
        .isEqualTo("./poolcheck replay './-my (1) #2/it'\\''s.json'");
    assertThat(URI.create(rendered.selectFirst("a").attr("href")).getPath())
        .isEqualTo("./-my (1) #2/it's.trace.txt");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void formatCommandRoundTripsThroughShell(@TempDir Path directory) throws Exception {
    List<String> arguments =
        Stream.concat(listMarkupTexts(), Stream.of("", "*", "~", "a=b")).toList();
    String command =
        ShellCommandFormatter.formatCommand("audit", arguments)
            .replace("./poolcheck audit", "printf '%s\\0'");

    Process shell = new ProcessBuilder("sh", "-c", command).directory(directory.toFile()).start();

    assertThat(new String(shell.getInputStream().readAllBytes(), UTF_8))
        .isEqualTo(String.join("\0", arguments) + "\0");
  }

  private static String renderFile(String text, String name) {
    return Reports.renderAllFiles(ResultFixtures.createAuditResultsWithText(text), OUTPUT_DIRECTORY)
        .get(name);
  }

  private static List<String> listTagNames(Document page) {
    return page.getAllElements().stream().map(Element::tagName).toList();
  }

  private static String collapseWhitespace(String text) {
    return text.strip().replaceAll("\\s+", " ");
  }

  private static org.w3c.dom.Document parseXml(String text) throws Exception {
    return DocumentBuilderFactory.newInstance()
        .newDocumentBuilder()
        .parse(new ByteArrayInputStream(text.getBytes(UTF_8)));
  }
}
