package dev.poolcheck.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.poolcheck.audit.report.Reports;
import dev.poolcheck.audit.results.Baseline;
import dev.poolcheck.audit.results.BaselineMatch;
import dev.poolcheck.audit.results.Finding;
import dev.poolcheck.audit.results.Json;
import dev.poolcheck.audit.results.ResultFiles;
import dev.poolcheck.audit.results.Results;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The fixtures are the unedited output of commit d0e49b3. Never regenerate them. */
class Format1CompatibilityTest {
  /** That release wrote the value of {@code -Dapi.token} to its files. */
  private static final String TOKEN = "fixture-token-1234";

  private static final ObjectMapper MAPPER = new ObjectMapper();

  @TempDir Path outputDirectory;

  @ParameterizedTest
  @ValueSource(strings = {"audit", "catalog", "shard-1", "shard-2", "merged"})
  void resultsLoadWithEveryFieldAndRender(String name) throws IOException {
    Path file = getFixture(name + "/results.json");

    Results results = ResultFiles.readResults(file);

    assertContainsFields(Json.toText(results), Files.readString(file).replace(TOKEN, "***"));
    assertThat(Reports.renderAllFiles(results, outputDirectory).get(Reports.HTML_FILE))
        .contains(results.findings().get(0).file());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "expression",
        "source-file",
        "inherited",
        "jcstress",
        "catalog-explorer",
        "catalog-lincheck"
      })
  void findingLoadsWithEveryFieldAndRenders(String name) throws IOException {
    Path file = getFinding(name);

    var saved = ResultFiles.readFinding(file);

    assertContainsFields(Json.toText(saved), Files.readString(file));
    assertThat(Reports.renderFinding(saved.finding(), file))
        .contains(saved.finding().rule(), "replay");
  }

  @Test
  void shardsMergeIntoOneCompleteRun() throws IOException {
    CommandResult merge =
        CommandResult.execute(
            "merge", getFixture("shard-1"), getFixture("shard-2"), "--out", outputDirectory);

    assertThat(merge.exitCode()).as(merge.toString()).isEqualTo(1);
    Results merged = ResultFiles.readResults(outputDirectory);
    Results expected = ResultFiles.readResults(getFixture("merged"));
    assertThat(merged.run().complete()).isTrue();
    assertThat(merged.checks()).isEqualTo(expected.checks());
    assertThat(merged.findings()).isEqualTo(expected.findings());
  }

  @Test
  void mergeWaivesTheFindingAndMasksTheCredential() throws IOException {
    CommandResult merge =
        CommandResult.execute(
            "merge",
            getFixture("audit"),
            "--baseline",
            getFixture("baseline.json"),
            "--out",
            outputDirectory);

    assertThat(merge.exitCode()).as(merge.toString()).isZero();
    assertThat(ResultFiles.readResults(outputDirectory).baseline())
        .extracting(BaselineMatch::status)
        .containsOnlyOnce(BaselineMatch.Status.WAIVED);
    try (Stream<Path> files = Files.walk(outputDirectory)) {
      assertThat(files.filter(Files::isRegularFile))
          .isNotEmpty()
          .allSatisfy(file -> assertThat(file).content().doesNotContain(TOKEN));
    }
  }

  @Test
  void baselineWaivesExactlyItsFindings() throws IOException {
    Baseline baseline = Baseline.read(getFixture("baseline.json"));

    for (String name : List.of("expression", "source-file", "inherited", "catalog-explorer")) {
      Finding finding = ResultFiles.readFinding(getFinding(name)).finding();
      assertThat(baseline.waives(finding)).as(name).isEqualTo(!name.startsWith("catalog"));
    }
  }

  /** The source-file finding has no file beside it, and needs no {@code --jvm-arg}. */
  @ParameterizedTest
  @ValueSource(
      strings = {"source-file", "inherited", "jcstress", "catalog-explorer", "catalog-lincheck"})
  void findingReplays(String name) throws IOException {
    CommandResult replay = CommandResult.execute("replay", getFinding(name));

    assertThat(replay.exitCode()).as(replay.toString()).isEqualTo(1);
    assertThat(replay.out()).contains(ResultFiles.readFinding(getFinding(name)).finding().rule());
    assertThat(replay.toString()).doesNotContain(TOKEN);
  }

  /** A later release may add fields to {@code actualJson}, but may not drop or change one. */
  private static void assertContainsFields(String actualJson, String expectedJson)
      throws IOException {
    assertContainsFields(MAPPER.readTree(actualJson), MAPPER.readTree(expectedJson), "");
  }

  private static void assertContainsFields(JsonNode actual, JsonNode expected, String pointer) {
    if (expected.isObject()) {
      for (var field : expected.properties()) {
        assertContainsFields(
            actual.path(field.getKey()), field.getValue(), pointer + "/" + field.getKey());
      }
    } else if (expected.isArray()) {
      assertThat(actual.size()).as(pointer).isEqualTo(expected.size());
      for (int index = 0; index < expected.size(); index++) {
        assertContainsFields(actual.path(index), expected.get(index), pointer + "/" + index);
      }
    } else {
      assertThat(actual.toString()).as(pointer).isEqualTo(expected.toString());
    }
  }

  private static Path getFinding(String name) {
    return getFixture("findings/" + name + ".json");
  }

  private static Path getFixture(String name) {
    try {
      return Path.of(
          Format1CompatibilityTest.class.getResource("/dev/poolcheck/cli/format1/" + name).toURI());
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }
}
