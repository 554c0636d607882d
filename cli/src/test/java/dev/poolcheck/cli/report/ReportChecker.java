package dev.poolcheck.cli.report;

import dev.poolcheck.audit.report.MarkdownRenderer;
import dev.poolcheck.audit.report.Reports;
import dev.poolcheck.audit.report.view.RuleView;
import dev.poolcheck.audit.results.InvalidFileException;
import dev.poolcheck.audit.results.ResultFiles;
import dev.poolcheck.flaws.Flaw;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jsoup.nodes.Document;

/** Finds mismatches between a REPORT.md and the catalogue, the rules or its linked files. */
final class ReportChecker {
  private static final Pattern ENTRY = Pattern.compile("(?m)^### ([A-Z]+-\\d+): ");
  private static final Pattern REPLAY = Pattern.compile("(?m)^\\./poolcheck replay (\\S+)$");

  private final Path root;
  private final String report;
  private final List<Flaw> flaws;
  private final List<String> ids;
  private final List<String> problems = new ArrayList<>();

  private ReportChecker(Path root, List<Flaw> flaws) throws IOException {
    this.root = root;
    this.report = Files.readString(root.resolve(Reports.MARKDOWN_FILE));
    this.flaws = flaws;
    this.ids = flaws.stream().map(Flaw::id).toList();
  }

  /** Returns the problems of the report in {@code root}, which must cover exactly {@code flaws}. */
  static List<String> findProblems(Path root, List<Flaw> flaws) throws IOException {
    var checker = new ReportChecker(root, flaws);
    checker.checkEntries();
    checker.checkProse();
    checker.checkLinks();
    checker.checkReplays();
    return checker.problems;
  }

  private void checkEntries() {
    Map<String, String> entries = new LinkedHashMap<>();
    for (String section : report.split("(?m)^(?=###? )", -1)) {
      Matcher heading = ENTRY.matcher(section);
      if (heading.lookingAt()) {
        entries.put(heading.group(1), section);
      }
    }
    for (Flaw flaw : flaws) {
      String entry = entries.remove(flaw.id());
      if (entry == null) {
        problems.add(flaw.id() + " has no entry");
      } else {
        checkEntry(flaw, entry);
      }
    }
    entries.keySet().forEach(id -> problems.add(id + " is not in the catalogue"));
  }

  private void checkEntry(Flaw flaw, String entry) {
    RuleView rule =
        flaw.rule()
            .map(RuleView::ofRule)
            .orElseGet(() -> RuleView.ofComponent(flaw.part().orElseThrow()));
    List<String> references = RuleView.formatReferences(flaw.cert(), flaw.cwe());
    Map<String, String> expected = new LinkedHashMap<>();
    expected.put("title", ": " + flaw.title() + "\n");
    expected.put("rule", "(#rule-" + rule.name() + "). " + rule.statement() + "\n");
    expected.put("section", flaw.section());
    expected.put("base", flaw.base().map(base -> "also has " + formatLink(base)).orElse(""));
    expected.put("CERT or CWE", references.isEmpty() ? "" : String.join(", ", references) + "\n");
    expected.put("explanation", "\n\n" + removeDanglingLinks(flaw.explanation()) + "\n\n**");
    expected.put("account of the fix", "**Fix.** " + removeDanglingLinks(flaw.fix()) + "\n\n```");
    expected.put("diff", "```diff\n" + flaw.fixDiff().stripTrailing() + "\n```");
    if (entry.contains("It points this flaw out.") != flaw.pointedOut()) {
      problems.add(flaw.id() + "'s credit to the article is out of date");
    }
    expected.forEach((part, text) -> requireText(entry, text, flaw.id() + "'s " + part));
  }

  private void checkProse() {
    flaws.stream()
        .map(Flaw::design)
        .distinct()
        .forEach(
            d ->
                requireText(
                    report,
                    d.getEssay().map(this::removeDanglingLinks).orElse(""),
                    d.getKey() + " essay"));
    requireText(report, removeDanglingLinks(MarkdownResources.readChecklist()), "the checklist");
    requireText(report, removeDanglingLinks(MarkdownResources.readLimits()), "what was not tested");
  }

  private void checkLinks() {
    Document page = MarkdownRenderer.renderToDom(report);
    Set<String> anchors = new HashSet<>(page.select("[id]").eachAttr("id"));
    page.select("h1, h2, h3, h4, h5, h6")
        .forEach(heading -> anchors.add(MarkdownResources.toAnchor(heading.text())));
    for (String link : new LinkedHashSet<>(page.select("a[href]").eachAttr("href"))) {
      URI target = URI.create(link);
      boolean resolves =
          link.startsWith("#")
              ? anchors.contains(target.getFragment())
              : target.isAbsolute() || Files.exists(root.resolve(target.getPath()));
      if (!resolves) {
        problems.add("the link to " + link + " is broken");
      }
    }
  }

  private void checkReplays() {
    for (Matcher command = REPLAY.matcher(report); command.find(); ) {
      try {
        ResultFiles.readFinding(root.resolve(command.group(1)));
      } catch (InvalidFileException e) {
        problems.add("cannot replay " + e.getMessage());
      }
    }
  }

  private String formatLink(String id) {
    return removeDanglingLinks("[" + id + "](#" + MarkdownResources.toAnchor(id) + ")");
  }

  private String removeDanglingLinks(String markdown) {
    return MarkdownResources.retainFlawLinks(ids, markdown);
  }

  private void requireText(String text, String part, String name) {
    if (!text.contains(part)) {
      problems.add(name + " is out of date");
    }
  }
}
