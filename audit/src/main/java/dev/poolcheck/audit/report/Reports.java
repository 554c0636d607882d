package dev.poolcheck.audit.report;

import dev.poolcheck.audit.report.text.Templates;
import dev.poolcheck.audit.report.view.FindingView;
import dev.poolcheck.audit.report.view.ReportPaths;
import dev.poolcheck.audit.report.view.RunView;
import dev.poolcheck.audit.results.Finding;
import dev.poolcheck.audit.results.Json;
import dev.poolcheck.audit.results.ResultFiles;
import dev.poolcheck.audit.results.Results;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Renders every report format to text. The caller writes the files. */
public final class Reports {
  public static final String MARKDOWN_FILE = "REPORT.md";
  public static final String HTML_FILE = "report.html";
  public static final String JUNIT_FILE = "junit.xml";
  public static final String SARIF_FILE = "results.sarif";

  /** The directory, relative to a checkout, of the files that its REPORT.md links to. */
  public static final String PUBLISHED_DIRECTORY = "docs/report";

  private Reports() {}

  /** Renders {@code finding}, which is saved at {@code file}, as Markdown. */
  public static String renderFinding(Finding finding, Path file) {
    return FindingView.ofStandalone(finding, file).toMarkdown();
  }

  /** Renders the console summary of a run whose files are in {@code outputDirectory}. */
  public static String renderSummary(Results results, Path outputDirectory) {
    return Templates.renderTemplate(
        "summary.ftl", new RunView(results, ReportPaths.ofOutputDirectory(outputDirectory)));
  }

  /** Renders the results file and the files of {@code newFindings}, by relative path. */
  public static Map<String, String> renderCheckpoint(
      Results results, List<Finding> newFindings, Path outputDirectory) {
    Results newResults = Results.of(results.run(), List.of(), newFindings, List.of());
    Map<String, String> files =
        renderFindingFiles(new RunView(newResults, ReportPaths.ofOutputDirectory(outputDirectory)));
    files.put(ResultFiles.RESULTS_FILE, Json.toText(results));
    return files;
  }

  /**
   * Renders the results and all reports, by path relative to {@code outputDirectory}. In iteration
   * order, a file follows the files that it links to.
   */
  public static Map<String, String> renderAllFiles(Results results, Path outputDirectory) {
    var run = new RunView(results, ReportPaths.ofOutputDirectory(outputDirectory));
    Map<String, String> files = renderCheckpoint(results, results.findings(), outputDirectory);
    files.put(MARKDOWN_FILE, renderMarkdown(run));
    files.put(HTML_FILE, Templates.renderTemplate("page.ftlh", run));
    files.put(JUNIT_FILE, Templates.renderTemplate("junit.ftlx", run));
    files.put(SARIF_FILE, SarifRenderer.renderLog(run));
    return files;
  }

  /** Renders a checkout's REPORT.md and the files that it links to, by relative path. */
  public static Map<String, String> renderPublishedFiles(Results results) {
    var paths = new ReportPaths(Path.of(PUBLISHED_DIRECTORY), PUBLISHED_DIRECTORY + "/");
    var run = new RunView(results, paths);
    String report = renderMarkdown(run);
    Map<String, String> files = new LinkedHashMap<>();
    renderFindingFiles(run).forEach((name, text) -> files.put(paths.linkPrefix() + name, text));
    files.keySet().removeIf(path -> !report.contains(path));
    files.put(MARKDOWN_FILE, report);
    return files;
  }

  private static String renderMarkdown(RunView run) {
    return Templates.renderTemplate(run.isCatalog() ? "catalog.ftlmd" : "audit.ftlmd", run);
  }

  private static Map<String, String> renderFindingFiles(RunView run) {
    Map<String, String> files = ResultFiles.renderFindingFiles(run.results());
    for (FindingView view : run.getFindings()) {
      if (!view.finding().witness().trace().isEmpty()) {
        files.put(
            FindingView.toTraceFileName(view.finding().file()),
            Templates.renderTemplate("trace.ftl", view));
      }
    }
    return files;
  }
}
