package dev.poolcheck.audit.results;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.poolcheck.audit.run.ResultWriter;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResultFilesTest {
  @TempDir Path outputDirectory;

  @Test
  void resultsAndFindingsRoundTrip() throws IOException {
    Results results = ResultFixtures.createAuditResults();
    Finding finding = results.findings().get(0);

    ResultWriter.writeResults(results, outputDirectory);

    assertThat(ResultFiles.readResults(outputDirectory)).isEqualTo(results);
    assertThat(ResultFiles.readFinding(outputDirectory.resolve(finding.file())))
        .isEqualTo(new SavedFinding(1, results.run().environment(), finding));
    assertThat(outputDirectory.toFile().list())
        .containsExactlyInAnyOrder(
            "results.json",
            "findings",
            "REPORT.md",
            "report.html",
            "junit.xml",
            "results.sarif",
            ".poolcheck-files");
  }

  /** Never edit format-1.json: it represents results that users have saved. */
  @Test
  void readResultsLoadsFormat1() throws Exception {
    Results retained =
        ResultFiles.readResults(Path.of(getClass().getResource("format-1.json").toURI()));

    assertThat(retained.run().shard()).isEqualTo(new RunMetadata.Shard(1, 2));
    assertThat(retained.checks().get(0).role()).isEqualTo(VariantRole.FLAWED);
    assertThat(retained.findings().get(0).witness().seed()).isEqualTo(Long.MAX_VALUE);
    assertThat(retained.flaws())
        .containsExactly(new FlawResult("CNT-03", Verdict.VIOLATED, Verdict.HELD, Verdict.HELD));
  }

  @Test
  void jsonHasLowerCaseEnumsAndStringSeeds() throws IOException {
    JsonNode json = new ObjectMapper().readTree(Json.toText(ResultFixtures.createAuditResults()));

    assertThat(json.at("/checks/0/engine").textValue()).isEqualTo("explorer");
    assertThat(json.at("/checks/0/verdict").textValue()).isEqualTo("violated");
    assertThat(json.at("/run/seed").textValue()).isEqualTo("-9223372036854775807");
    assertThat(json.at("/findings/0/witness/seed").textValue()).isEqualTo("9223372036854775807");
  }

  @Test
  void readResultsAcceptsBomCrlfAndUnknownFields() throws IOException {
    Path file =
        writeEditedResults(
            text -> "\uFEFF{\"later\": [1]," + text.substring(1).replace("\n", "\r\n"));

    assertThat(ResultFiles.readResults(file)).isEqualTo(ResultFixtures.createAuditResults());
  }

  @Test
  void readResultsRejectsFileTruncatedAtAnyOffset() throws IOException {
    for (int length = 0;
        length < Json.toText(ResultFixtures.createAuditResults()).length() - 1;
        length += 7) {
      int retained = length;
      assertRejected(writeEditedResults(text -> text.substring(0, retained)), "truncated");
    }
  }

  @Test
  void readResultsRejectsNewerFormatBeforeValidatingFields() throws IOException {
    assertRejected(writeEditedResults(text -> "{\"format\": 2, \"run\": 5}"), "in format 2");
  }

  @Test
  void readFindingRejectsOversizedFile() throws IOException {
    Path file = outputDirectory.resolve("big.json");
    try (var big = new RandomAccessFile(file.toFile(), "rw")) {
      big.setLength(ResultFiles.MAX_FINDING_BYTES + 1);
    }

    assertThatThrownBy(() -> ResultFiles.readFinding(file))
        .hasMessage(file + ": larger than the limit of 16 MiB for a finding file");
  }

  @Test
  void readResultsNamesMissingOrInvalidField() throws IOException {
    assertRejected(
        writeEditedResults(text -> text.replace("\"complete\"", "\"x\"")),
        ".run.complete is missing");
    assertRejected(
        writeEditedResults(text -> text.replace("\"rule\"", "\"x\"")),
        ".checks[0].rule is missing");
    assertRejected(
        writeEditedResults(text -> text.replace("\"held\"", "\"proved\"")),
        ".checks[1].verdict has an invalid");
  }

  @Test
  void readRejectsMissingMalformedOrUnrelatedFile() throws IOException {
    assertRejected(outputDirectory.resolve("absent.json"), "no such file");
    assertRejected(writeEditedResults(text -> "pool core=1\n"), "not valid JSON at line 1");
    assertRejected(writeEditedResults(text -> "[]"), "no format number");
    assertRejected(writeEditedResults(text -> text + text), "not valid JSON");
    assertThatThrownBy(() -> ResultFiles.readFinding(writeEditedResults(text -> text)))
        .hasMessageContaining("not a poolcheck finding file");
  }

  @Test
  void readResultsRejectsPathTraversalInFindingFile() throws IOException {
    assertRejected(
        writeEditedResults(text -> text.replace("findings/one", "findings/../../one")),
        "findings/NAME.json");
  }

  @Test
  void toFileNameRemovesUnsafeCharacters() {
    assertThat(
            ResultFixtures.createFinding("../线程 Pool", "pool", ResultFixtures.RULE, null, null)
                .file())
        .isEqualTo("findings/pool.json");
  }

  @Test
  void renderFindingFilesRejectsDuplicateFile() {
    Results one = ResultFixtures.createAuditResults();
    Finding finding = one.findings().get(0);
    Results two = Results.of(one.run(), one.checks(), List.of(finding, finding), List.of());

    assertThatThrownBy(() -> ResultFiles.renderFindingFiles(two))
        .hasMessageContaining(finding.file());
  }

  @Test
  void failedAtomicWriteLeavesNoTempFile() throws IOException {
    Path occupied =
        Files.createDirectories(outputDirectory.resolve("results.json/inside")).getParent();

    assertThatThrownBy(() -> AtomicFile.writeAtomically(occupied, "{}"))
        .isInstanceOf(IOException.class);
    assertThat(outputDirectory.toFile().list()).containsExactly("results.json");
  }

  private Path writeEditedResults(UnaryOperator<String> edit) throws IOException {
    return Files.writeString(
        outputDirectory.resolve("edited.json"),
        edit.apply(Json.toText(ResultFixtures.createAuditResults())));
  }

  private static void assertRejected(Path file, String cause) {
    assertThatThrownBy(() -> ResultFiles.readResults(file))
        .isInstanceOf(InvalidFileException.class)
        .hasMessageStartingWith(file + ": ")
        .hasMessageContaining(cause)
        .hasMessageNotContaining("\n");
  }
}
