package dev.poolcheck.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcheck.audit.results.Baseline;
import dev.poolcheck.audit.results.CheckResult;
import dev.poolcheck.audit.results.Counterexample;
import dev.poolcheck.audit.results.Diagnosis;
import dev.poolcheck.audit.results.Engine;
import dev.poolcheck.audit.results.Finding;
import dev.poolcheck.audit.results.ResultFiles;
import dev.poolcheck.audit.results.ResultFixtures;
import dev.poolcheck.audit.results.Results;
import dev.poolcheck.audit.results.RunMetadata;
import dev.poolcheck.audit.results.Verdict;
import dev.poolcheck.audit.run.CheckKey;
import dev.poolcheck.audit.run.ResultWriter;
import dev.poolcheck.cli.CatalogFixtures;
import dev.poolcheck.flaws.Catalog;
import dev.poolcheck.flaws.Flaw;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MergeTest {
  private static final Results WITH_FINDING = ResultFixtures.createAuditResults();
  private static final Results CLEAN =
      Results.of(
          WITH_FINDING.run(),
          List.of(
              ResultFixtures.createCheck(
                  "MyPool", ResultFixtures.RULE, Engine.EXPLORER, 0, null, null)),
          List.of(),
          List.of());

  @TempDir Path directory;
  private int writtenShardCount;

  @Test
  void mergeSumsShardsAndCountsRepeatedShardOnce() throws IOException {
    assertThat(
            runMerge(writeShard(2, CLEAN), writeShard(1, CLEAN), writeShard(2, CLEAN)).exitCode())
        .isZero();

    assertThat(readMergedResults().checks()).extracting(CheckResult::trials).containsExactly(2400L);
    assertThat(readMergedResults().run().shard()).isNull();
    assertThat(readMergedResults().run().arguments()).containsExactly("MyPool.java");
  }

  @Test
  void retriedShardKeepsFindingOfEarlierAttempt() throws IOException {
    Path killed =
        editResults(writeShard(1, WITH_FINDING), "\"complete\" : true", "\"complete\" : false");

    assertThat(runMerge(writeShard(1, CLEAN), killed, writeShard(2, CLEAN)).exitCode())
        .isEqualTo(1);
    assertThat(readMergedResults().run().complete()).isTrue();
    assertThat(readMergedResults().checks().get(0))
        .extracting(CheckResult::verdict, CheckResult::trials)
        .containsExactly(Verdict.VIOLATED, 2400L);
    assertThat(ResultFiles.readFinding(getOutputDirectory().resolve("findings/one.json")).finding())
        .isEqualTo(WITH_FINDING.findings().get(0));
  }

  @Test
  void mergeDeduplicatesEqualFindingsAndRenamesDistinctOnes() throws IOException {
    runMerge(writeShard(1, WITH_FINDING), writeShard(2, WITH_FINDING));
    assertThat(readMergedResults().findings()).hasSize(1);

    runMerge(
        writeShard(1, WITH_FINDING),
        editResults(writeShard(2, WITH_FINDING), "execute+shutdown", "cancel"));
    assertThat(readMergedResults().findings())
        .extracting(Finding::file)
        .containsExactly("findings/one.json", "findings/one-2.json");
  }

  @Test
  void findingWithUnparsableScenarioIsKept() throws IOException {
    Path unparsable = editResults(writeShard(2, WITH_FINDING), "A: execute", "A: new-operation");

    assertThat(runMerge(writeShard(1, WITH_FINDING), unparsable).exitCode()).isEqualTo(1);
    assertThat(readMergedResults().findings()).hasSize(2);
  }

  @Test
  void missingShardExitsIncompleteDespiteFindingOrSecondMerge() throws IOException {
    CommandResult run = runMerge(writeShard(1, WITH_FINDING));

    assertThat(run.exitCode()).isEqualTo(3);
    assertThat(run.out()).contains("Shard 2 of 2 is missing", "Violated: ");
    assertThat(getOutputDirectory().resolve("junit.xml"))
        .content()
        .contains("<error message=\"Shard 2 of 2");
    assertThat(
            CommandResult.execute(
                    "merge", getOutputDirectory(), "--out", directory.resolve("again"))
                .exitCode())
        .isEqualTo(3);
  }

  @Test
  void shardOfAnotherRunIsExcludedWithCause() throws IOException {
    String[][] edits = {
      {"MyPool.java", "Yours.java", "another subject"},
      {"\"0.1.0\"", "\"0.2.0\"", "another version"},
      {"ab12", "cd34", "another version of the code"},
      {"0123abc", "4567def", "another commit"},
      {"17.0.15", "25", "another JDK"},
      {Long.toString(WITH_FINDING.run().seed()), "5", "another seed"},
      {"\"count\" : 2", "\"count\" : 3", "another number of shards"},
      {"\"format\" : 1", "\"format\" : 2", "a newer poolcheck"},
      {"\"index\" : 2", "\"index\" : 7", "no shard 7 of 2"},
      {"\"flaws\" : [ ]\n}", "", "truncated"}
    };
    for (String[] change : edits) {
      Path other = editResults(writeShard(2, WITH_FINDING), change[0], change[1]);
      CommandResult run = runMerge(writeShard(1, CLEAN), writeShard(2, CLEAN), other);

      assertThat(run.exitCode()).as(run.toString()).isEqualTo(3);
      assertThat(run.out()).contains("Excluded " + other, change[2]);
      assertThat(readMergedResults().findings()).isEmpty();
    }
  }

  @Test
  void incompleteOrNonexistentShardExitsIncomplete() throws IOException {
    Path killed = editResults(writeShard(2, CLEAN), "\"complete\" : true", "\"complete\" : false");

    assertThat(runMerge(writeShard(1, CLEAN), killed).exitCode()).isEqualTo(3);
    assertThat(runMerge(directory.resolve("nowhere")).exitCode()).isEqualTo(3);
  }

  @Test
  void shardWithoutChecksExitsIncomplete() throws IOException {
    Results empty = Results.of(CLEAN.run(), List.of(), List.of(), List.of());
    CommandResult run = runMerge(writeShard(1, CLEAN), writeShard(2, empty));

    assertThat(run.exitCode()).isEqualTo(3);
    assertThat(run.out()).contains("checked nothing");
  }

  @Test
  void shardWithViolationAndNoFindingExitsIncomplete() throws IOException {
    Results unexplained =
        Results.of(WITH_FINDING.run(), WITH_FINDING.checks(), List.of(), List.of());
    CommandResult run = runMerge(writeShard(1, WITH_FINDING), writeShard(2, unexplained));

    assertThat(run.exitCode()).isEqualTo(3);
    assertThat(run.out()).contains("has a violated rule and no finding");
  }

  @Test
  void emptyDirectoryIsReportedOnlyIfShardIsMissing() throws IOException {
    Path evicted = Files.createDirectory(directory.resolve("evicted"));

    assertThat(runMerge(writeShard(1, CLEAN), evicted, writeShard(2, CLEAN)).exitCode()).isZero();
    assertThat(runMerge(writeShard(1, CLEAN), evicted).out()).contains("Excluded " + evicted);
  }

  @ParameterizedTest
  @CsvSource({"'A: execute, shutdown', 1", "'A: execute', 2"})
  void stressFindingIsDuplicateOnlyIfScenarioHasSignatureFeatures(String scenario, int findings)
      throws IOException {
    Finding shrunk = WITH_FINDING.findings().get(0);
    var diagnosis = new Diagnosis("stranded", "Lost.", "another", List.of(), List.of(), null);
    Finding sampled =
        CheckKey.of("MyPool", Engine.JCSTRESS)
            .createFinding(
                "two",
                shrunk.rule(),
                shrunk.recipe(),
                diagnosis,
                Counterexample.ofRealThreads(scenario));

    runMerge(
        writeShard(1, WITH_FINDING),
        writeShard(
            2, Results.of(WITH_FINDING.run(), WITH_FINDING.checks(), List.of(sampled), List.of())));

    assertThat(readMergedResults().findings()).hasSize(findings);
  }

  @Test
  void inconclusiveShardMakesMergedCheckInconclusive() throws IOException {
    runMerge(
        writeShard(1, CLEAN), editResults(writeShard(2, CLEAN), "\"held\"", "\"inconclusive\""));

    assertThat(readMergedResults().checks())
        .extracting(CheckResult::verdict)
        .containsExactly(Verdict.INCONCLUSIVE);
  }

  @Test
  void mergeCombinesFlawResultsOfCatalogShards() throws IOException {
    List<Flaw> flaws = Catalog.getFlaws().subList(0, 3);
    Results first =
        CatalogFixtures.createCatalogResults(new RunMetadata.Shard(1, 2).selectShardItems(flaws));
    Results second =
        CatalogFixtures.createCatalogResults(new RunMetadata.Shard(2, 2).selectShardItems(flaws));

    assertThat(runMerge(writeShard(1, first), writeShard(2, second)).exitCode()).isZero();
    assertThat(readMergedResults().flaws())
        .isEqualTo(CatalogFixtures.createCatalogResults(flaws).flaws());
  }

  @Test
  void mergeAppliesBaseline() throws IOException {
    String entry =
        Baseline.formatEntry(WITH_FINDING.findings().get(0)).replace("\"\"", "\"Known\"");
    Path file =
        Files.writeString(
            directory.resolve("known.json"), "{\"format\": 1, \"known\": [" + entry + "]}");

    assertThat(
            runMerge(writeShard(1, WITH_FINDING), writeShard(2, CLEAN), "--baseline", file)
                .exitCode())
        .isZero();
    assertThat(runMerge(writeShard(1, WITH_FINDING), "--baseline", file).exitCode()).isEqualTo(3);
    assertThat(
            runMerge(writeShard(1, WITH_FINDING), "--baseline", directory.resolve("none"))
                .exitCode())
        .isEqualTo(2);
  }

  @Test
  void mergeOverwritesNeitherShardNorForeignFile() throws IOException {
    Path shard = writeShard(1, CLEAN);
    assertThat(CommandResult.execute("merge", shard, "--out", shard).err())
        .contains("is to be merged");

    Path foreignFile =
        Files.writeString(
            Files.createDirectories(getOutputDirectory()).resolve("REPORT.md"), "mine");
    assertThat(runMerge(shard).exitCode()).isEqualTo(2);
    assertThat(foreignFile).hasContent("mine");
  }

  @Test
  void invalidShardOptionIsBadInput() {
    for (String shard : List.of("0/2", "3/2", "1", "1/0", "a/b", "1/99999999999", "1/2")) {
      CommandResult run =
          CommandResult.execute(
              "catalog", "CNT-03", "--shard", shard, "--out", getOutputDirectory());

      assertThat(run.exitCode()).as(shard).isEqualTo(2);
      assertThat(run.err()).contains("--shard");
    }
  }

  private Path writeShard(int index, Results results) throws IOException {
    Path outputDirectory = directory.resolve("shard " + writtenShardCount++);
    RunMetadata metadata = results.run();
    List<String> arguments = new ArrayList<>(metadata.arguments());
    arguments.addAll(List.of("--shard=" + index + "/2", "--out", outputDirectory.toString()));
    var run =
        new RunMetadata(
            metadata.command(),
            arguments,
            metadata.started(),
            metadata.elapsedMillis(),
            metadata.seed(),
            metadata.bounds(),
            metadata.environment(),
            new RunMetadata.Shard(index, 2),
            metadata.requiredSuite(),
            true,
            List.of());
    ResultWriter.writeResults(
        Results.of(run, results.checks(), results.findings(), results.flaws()), outputDirectory);
    return outputDirectory;
  }

  private static Path editResults(Path shard, String from, String to) throws IOException {
    Path file = shard.resolve(ResultFiles.RESULTS_FILE);
    assertThat(file).content().contains(from);
    Files.writeString(file, Files.readString(file).replace(from, to));
    return shard;
  }

  private CommandResult runMerge(Object... arguments) {
    return CommandResult.execute(
        Stream.concat(Stream.of("merge", "--out", getOutputDirectory()), Stream.of(arguments))
            .toArray());
  }

  private Path getOutputDirectory() {
    return directory.resolve("merged");
  }

  private Results readMergedResults() throws IOException {
    return ResultFiles.readResults(getOutputDirectory());
  }
}
