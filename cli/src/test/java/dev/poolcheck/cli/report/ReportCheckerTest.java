package dev.poolcheck.cli.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcheck.audit.report.Reports;
import dev.poolcheck.audit.results.AtomicFile;
import dev.poolcheck.cli.CatalogFixtures;
import dev.poolcheck.flaws.Catalog;
import dev.poolcheck.flaws.Flaw;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportCheckerTest {
  private static final List<Flaw> FLAWS = Catalog.getFlaws();
  private static final Flaw FIRST = FLAWS.get(0);

  @TempDir Path root;

  @BeforeEach
  void publishEveryFlaw() throws IOException {
    writeFiles(Reports.renderPublishedFiles(CatalogFixtures.createCatalogResults(FLAWS)));
  }

  @Test
  void committedReportMatchesCode() throws IOException {
    assertThat(ReportChecker.findProblems(Path.of(".."), FLAWS))
        .as("run ./poolcheck catalog --publish")
        .isEmpty();
  }

  @Test
  void newlyRenderedReportHasNoProblems() throws IOException {
    assertThat(ReportChecker.findProblems(root, FLAWS)).isEmpty();
  }

  @Test
  void singleFlawReportHasNoBrokenLink() throws IOException {
    List<Flaw> last = List.of(FLAWS.get(FLAWS.size() - 1));
    writeFiles(Reports.renderAllFiles(CatalogFixtures.createCatalogResults(last), Path.of("")));

    assertThat(ReportChecker.findProblems(root, last)).isEmpty();
  }

  @Test
  void addedOrRemovedFlawIsDetected() throws IOException {
    List<Flaw> others = FLAWS.subList(1, FLAWS.size());
    assertThat(ReportChecker.findProblems(root, others))
        .contains(FIRST.id() + " is not in the catalogue");

    writeFiles(Reports.renderPublishedFiles(CatalogFixtures.createCatalogResults(others)));
    assertThat(ReportChecker.findProblems(root, FLAWS)).contains(FIRST.id() + " has no entry");
  }

  @Test
  void changedDiffIsDetected() throws IOException {
    editReport(FIRST.fixDiff().strip(), FIRST.fixDiff().strip() + "\n+extra();");

    assertThat(ReportChecker.findProblems(root, FLAWS))
        .containsExactly(FIRST.id() + "'s diff is out of date");
  }

  @Test
  void changedTextIsDetected() throws IOException {
    editReport(
        FIRST.explanation().strip(), FIRST.explanation().strip() + " A sentence since removed.");
    editReport("- [ ] ", "- ");

    assertThat(ReportChecker.findProblems(root, FLAWS))
        .containsExactly(
            FIRST.id() + "'s explanation is out of date", "the checklist is out of date");
  }

  @Test
  void missingAnchorOrFileIsDetected() throws IOException {
    String name = MarkdownResources.toAnchor(FIRST.id());
    Path finding = root.resolve("docs/report/findings/" + name + ".json");
    String trace = "docs/report/findings/" + name + ".trace.txt";
    editReport("<a id=\"" + name + "\">", "<a>");
    Files.delete(finding);
    Files.delete(root.resolve(trace));

    assertThat(ReportChecker.findProblems(root, FLAWS))
        .containsExactly(
            "the link to #" + name + " is broken",
            "the link to " + trace + " is broken",
            "cannot replay " + finding + ": no such file");
  }

  private void writeFiles(Map<String, String> files) throws IOException {
    for (var file : files.entrySet()) {
      AtomicFile.writeAtomically(root.resolve(file.getKey()), file.getValue());
    }
  }

  private void editReport(String from, String to) throws IOException {
    Path report = root.resolve(Reports.MARKDOWN_FILE);
    Files.writeString(report, Files.readString(report).replace(from, to));
  }
}
