package dev.poolcheck.audit.results;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.poolcheck.audit.run.ResultWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BaselineTest {
  private static final Results AUDIT = ResultFixtures.createAuditResults();
  private static final Finding FINDING = AUDIT.findings().get(0);
  private static final String ENTRY = Baseline.formatEntry(FINDING).replace("\"\"", "\"Known\"");
  private static final LocalDate TODAY = LocalDate.of(2030, 6, 1);

  @TempDir Path directory;

  @Test
  void formattedEntryWaivesFindingOnlyWithReason() throws IOException {
    assertThat(new RunOutcome(AUDIT).getExitCode()).isEqualTo(ExitCode.FINDING);
    assertThat(new RunOutcome(readBaseline(formatBaseline(ENTRY)).applyTo(AUDIT)).getExitCode())
        .isEqualTo(ExitCode.CLEAN);
    assertRejected(formatBaseline(Baseline.formatEntry(FINDING)), "needs a reason");

    Finding specialCharacterFinding =
        ResultFixtures.createAuditResultsWithText("new  \"Pool\"(\\,\r\n é)").findings().get(0);
    assertThat(
            readBaseline(
                    formatBaseline(
                        Baseline.formatEntry(specialCharacterFinding).replace("\"\"}", "\"x\"}")))
                .waives(specialCharacterFinding))
        .isTrue();
  }

  @Test
  void entryWithOtherSubjectOrSignatureWaivesNothing() throws IOException {
    for (String other : List.of(ENTRY.replace("MyPool", "Yours"), ENTRY.replace("+shutdown", ""))) {
      Results results = readBaseline(formatBaseline(other)).applyTo(AUDIT);

      assertThat(results.baseline())
          .extracting(BaselineMatch::status)
          .containsExactly(BaselineMatch.Status.NOT_SEEN);
      assertThat(new RunOutcome(results).getExitCode()).isEqualTo(ExitCode.FINDING);
    }
  }

  @Test
  void entryExpiresAfterItsExpiryDate() throws IOException {
    Baseline baseline =
        readBaseline(formatBaseline(ENTRY.replace("}", ", \"expires\": \"" + TODAY + "\"}")));

    assertThat(new RunOutcome(baseline.applyTo(AUDIT, TODAY)).getExitCode())
        .isEqualTo(ExitCode.CLEAN);
    Results afterExpiry = baseline.applyTo(AUDIT, TODAY.plusDays(1));
    assertThat(afterExpiry.baseline())
        .extracting(BaselineMatch::status)
        .containsExactly(BaselineMatch.Status.EXPIRED);
    assertThat(new RunOutcome(afterExpiry).getExitCode()).isEqualTo(ExitCode.FINDING);
  }

  @Test
  void baselineWaivesNeitherIncompleteRunNorViolatedFix() throws IOException {
    Baseline baseline = readBaseline(formatBaseline(ENTRY));
    RunMetadata incomplete =
        ResultFixtures.createMetadata(RunMetadata.AUDIT, List.of(), false, List.of());
    var violatedFix = new FlawResult("X-1", Verdict.VIOLATED, Verdict.VIOLATED, null);

    assertThat(
            new RunOutcome(
                    baseline.applyTo(
                        Results.of(incomplete, AUDIT.checks(), AUDIT.findings(), List.of())))
                .getExitCode())
        .isEqualTo(ExitCode.INCOMPLETE);
    assertThat(
            new RunOutcome(
                    baseline.applyTo(
                        Results.of(
                            AUDIT.run(), AUDIT.checks(), AUDIT.findings(), List.of(violatedFix))))
                .getExitCode())
        .isEqualTo(ExitCode.FINDING);
  }

  @Test
  void entryStatusesRoundTripThroughResultsFile() throws IOException {
    Results results =
        readBaseline(formatBaseline(ENTRY + ENTRY.replace("MyPool", "Yours"))).applyTo(AUDIT);
    ResultWriter.writeResults(results, directory);

    assertThat(ResultFiles.readResults(directory)).isEqualTo(results);
  }

  @Test
  void readAcceptsCommentsBomCrlfAndUtf16() throws IOException {
    String text = "# ours\n" + formatBaseline("// since 1.2\n\n" + ENTRY);
    Baseline plain = readBaseline(formatBaseline(ENTRY));

    assertThat(readBaseline(text.replace("MyPool", "MyPool\u00a0"))).isEqualTo(plain);
    assertThat(readBaseline("\uFEFF" + text.replace("\n", "\r\n"))).isEqualTo(plain);
    assertThat(Baseline.read(Files.writeString(directory.resolve("wide"), text, UTF_16)))
        .isEqualTo(plain);
  }

  @Test
  void entryMatchesIgnoringCase() throws IOException {
    Baseline upperCase = readBaseline(formatBaseline(ENTRY.replace("MyPool", "MYPOOL")));

    assertThat(upperCase.waives(ResultFixtures.createAuditResults().findings().get(0))).isTrue();
  }

  @Test
  void readRejectsInvalidFileWithNameAndCause() {
    String valid = formatBaseline(ENTRY);
    for (int length = 0; length < valid.length(); length++) {
      assertRejected(valid.substring(0, length), "truncated");
    }
    assertRejected(valid + " ".repeat((int) Baseline.MAX_BYTES), "limit of 1 MiB");
    assertRejected(valid.replace("\"format\": 1", "\"format\": 2"), "a newer poolcheck");
    assertRejected(
        formatBaseline(ENTRY.replace("}", ", \"expiry\": \"2030-01-01\"}")),
        ".known[0].expiry is not one of");
    assertRejected(
        formatBaseline(ENTRY.replace("}", ", \"expires\": \"01/02/2030\"}")), "YYYY-MM-DD");
    assertRejected(formatBaseline(ENTRY.replace("}", ", \"reason\": \"Twice\"}")), "line 2");
    assertRejected(formatBaseline(ENTRY + ENTRY), "two entries");
    assertRejected(Json.toText(AUDIT), "not a poolcheck baseline file");
  }

  private static String formatBaseline(String entries) {
    return "{\"format\": 1, \"known\": [\n" + entries + "\n]}";
  }

  private Baseline readBaseline(String text) throws IOException {
    return Baseline.read(Files.writeString(directory.resolve("known bugs.json"), text));
  }

  private void assertRejected(String text, String cause) {
    assertThatThrownBy(() -> readBaseline(text), "%s", text.strip())
        .isInstanceOf(InvalidFileException.class)
        .hasMessageContainingAll("known bugs.json", cause);
  }
}
