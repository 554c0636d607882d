package dev.poolcheck.audit.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.poolcheck.audit.jdk.JdkBug;
import dev.poolcheck.audit.report.text.ControlCharacterEscaper;
import dev.poolcheck.audit.report.view.FindingView;
import dev.poolcheck.audit.report.view.Interleaving;
import dev.poolcheck.audit.report.view.ReportPaths;
import dev.poolcheck.audit.report.view.RuleView;
import dev.poolcheck.audit.report.view.RunView;
import dev.poolcheck.audit.results.Finding;
import dev.poolcheck.audit.results.Json;
import dev.poolcheck.audit.results.Recipe;
import dev.poolcheck.contract.rules.RuleDocumentation;
import dev.poolcheck.contract.rules.RuleRegistry;
import java.io.File;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.IntStream;

/** Renders a run as SARIF 2.1.0, with the fields that GitHub code scanning requires. */
final class SarifRenderer {
  private SarifRenderer() {}

  /** Omits injected flaws, and also waived findings, because GitHub ignores SARIF suppressions. */
  static String renderLog(RunView run) {
    List<FindingView> findings =
        run.getUnexpectedFindings().stream().filter(view -> !view.isWaived()).toList();
    var driver =
        createObject(
            "name", "poolcheck",
            "version",
                run.getMetadata().environment().versions().getOrDefault("poolcheck", "unknown"),
            "rules",
                findings.stream()
                    .map(SarifRenderer::getAlertRule)
                    .distinct()
                    .map(SarifRenderer::createRule)
                    .toList());
    var invocation =
        createObject(
            "commandLine", run.getCommand(),
            "executionSuccessful", run.getProblems().isEmpty(),
            "toolExecutionNotifications",
                run.getProblems().stream().map(SarifRenderer::createNotification).toList());
    var sarifRun =
        createObject(
            "tool", createObject("driver", driver),
            "invocations", List.of(invocation),
            "results", createResults(findings));
    return Json.toText(
        createObject(
            "$schema", "https://json.schemastore.org/sarif-2.1.0.json",
            "version", "2.1.0",
            "runs", List.of(sarifRun)));
  }

  private static Object createRule(RuleView rule) {
    String help =
        RuleRegistry.findByName(rule.name())
            .map(RuleDocumentation::of)
            .map(RuleDocumentation::toMarkdown)
            .orElse(rule.statement());
    List<String> tags = new ArrayList<>(List.of("concurrency"));
    rule.cwe().forEach(id -> tags.add("external/cwe/cwe-" + id));
    return createObject(
        "id", rule.name(),
        "shortDescription", createObject("text", "A thread pool violates " + rule.name()),
        "fullDescription", createObject("text", rule.statement()),
        "help", createObject("text", help, "markdown", help),
        "properties", createObject("tags", tags));
  }

  private static Object createNotification(String problem) {
    return createObject("level", "error", "message", createMessage(problem));
  }

  /**
   * GitHub identifies an alert by its rule, its file and {@code primaryLocationLineHash}, so none
   * of them depends on the schedule. The upload action keeps a hash that is present; its own, of
   * the line's text, would be equal for two findings on one line.
   */
  private static List<Object> createResults(List<FindingView> findings) {
    Map<String, Integer> occurrenceCounts = new HashMap<>();
    List<Object> results = new ArrayList<>();
    for (FindingView view : findings) {
      Finding finding = view.finding();
      String identity =
          String.join(
              " ",
              finding.subject().replaceAll("\\s+", " "),
              getAlertRule(view).name(),
              finding.diagnosis().signature(),
              Objects.requireNonNullElse(finding.flaw(), ""));
      String hash = UUID.nameUUIDFromBytes(identity.getBytes(UTF_8)).toString().replace("-", "");
      results.add(createResult(view, hash + ":" + occurrenceCounts.merge(hash, 1, Integer::sum)));
    }
    return results;
  }

  /** An inherited flaw violates several rules, and the seed decides which is reported. */
  private static RuleView getAlertRule(FindingView view) {
    return Optional.ofNullable(view.finding().diagnosis().inheritedFlaw())
        .flatMap(JdkBug::findById)
        .map(JdkBug::getPrimaryRule)
        .map(RuleView::ofRule)
        .orElseGet(view::getRule);
  }

  private static Object createResult(FindingView view, String lineHash) {
    Finding finding = view.finding();
    Interleaving interleaving = view.getInterleaving();
    String subjectPath = getSubjectPath(finding.recipe());
    int subjectLine =
        interleaving.rows().stream()
            .filter(row -> row.getLine() > 0 && isInFile(row, subjectPath))
            .map(Interleaving.Row::getLine)
            .reduce(1, (earlier, later) -> later);
    Object primaryLocation = createPhysicalLocation(subjectPath, subjectLine);
    String text =
        "%s: %s Stress test: %s. Replay: %s"
            .formatted(
                finding.subject(),
                finding.diagnosis().message(),
                view.getStressSummary(),
                view.getReplayCommand());
    Map<String, Object> result =
        createObject(
            "ruleId", getAlertRule(view).name(),
            "level", "error",
            "message", createMessage(text),
            "locations", List.of(createObject("physicalLocation", primaryLocation)),
            "partialFingerprints", createObject("primaryLocationLineHash", lineHash));
    Map<String, Object> properties =
        createObject("signature", view.finding().diagnosis().signature());
    view.getBasis().ifPresent(basis -> properties.put("basis", basis.getId()));
    result.put("properties", properties);
    if (!interleaving.threads().isEmpty()) {
      List<Object> flows =
          IntStream.range(0, interleaving.threads().size())
              .mapToObj(
                  threadIndex ->
                      createThreadFlow(interleaving, threadIndex, subjectPath, primaryLocation))
              .toList();
      result.put("codeFlows", List.of(createObject("threadFlows", flows)));
    }
    return result;
  }

  /** The source file of a class is known only relative to its source root. */
  private static String getSubjectPath(Recipe recipe) {
    return switch (recipe.kind()) {
      case FILE -> recipe.value().replace(File.separatorChar, '/').replaceFirst("^(\\./)+", "");
      case CLASS -> recipe.value().replaceFirst("\\$.*", "").replace('.', '/') + ".java";
      case EXPRESSION -> Recipe.EXPRESSION_FILE;
    };
  }

  private static boolean isInFile(Interleaving.Row row, String path) {
    return ("/" + path).endsWith("/" + row.getFile());
  }

  /** GitHub requires a physical location, so a step with no line gets {@code primaryLocation}. */
  private static Object createThreadFlow(
      Interleaving interleaving, int threadIndex, String subjectPath, Object primaryLocation) {
    List<Object> locations = new ArrayList<>();
    for (int order = 0; order < interleaving.rows().size(); order++) {
      Interleaving.Row row = interleaving.rows().get(order);
      if (row.threadIndex() == threadIndex) {
        String path = isInFile(row, subjectPath) ? subjectPath : row.getFile();
        Object physicalLocation =
            row.getLine() > 0 ? createPhysicalLocation(path, row.getLine()) : primaryLocation;
        Object location =
            createObject(
                "message", createMessage(row.text()), "physicalLocation", physicalLocation);
        locations.add(createObject("executionOrder", order + 1, "location", location));
      }
    }
    return createObject("id", interleaving.threads().get(threadIndex), "locations", locations);
  }

  private static Object createPhysicalLocation(String path, int line) {
    return createObject(
        "artifactLocation", createObject("uri", ReportPaths.encodeUri(path)),
        "region", createObject("startLine", line));
  }

  /** In SARIF's plain text, square brackets make a link and braces a placeholder. */
  private static Object createMessage(String text) {
    return createObject(
        "text",
        ControlCharacterEscaper.escapeToSingleLine(text)
            .replaceAll("[\\\\\\[\\]]", "\\\\$0")
            .replaceAll("[{}]", "$0$0"));
  }

  private static Map<String, Object> createObject(Object... namesAndValues) {
    Map<String, Object> object = new LinkedHashMap<>();
    for (int i = 0; i < namesAndValues.length; i += 2) {
      object.put((String) namesAndValues[i], namesAndValues[i + 1]);
    }
    return object;
  }
}
