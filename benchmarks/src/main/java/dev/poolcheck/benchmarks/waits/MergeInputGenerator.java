package dev.poolcheck.benchmarks.waits;

import dev.poolcheck.audit.results.Diagnosis;
import dev.poolcheck.audit.results.Finding;
import dev.poolcheck.audit.results.Json;
import dev.poolcheck.audit.results.ResultFiles;
import dev.poolcheck.audit.results.Results;
import dev.poolcheck.audit.results.RunMetadata;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Generates large inputs for {@code merge} from the results of one real audit. */
record MergeInputGenerator(Results audit) {
  /** Writes {@code count} directories, each with the audit as one shard. */
  List<Path> writeShards(int count, Path parent) throws IOException {
    List<Path> directories = new ArrayList<>();
    for (int index = 1; index <= count; index++) {
      Path directory = parent.resolve("shard-" + index);
      directories.add(
          writeResults(new RunMetadata.Shard(index, count), audit.findings(), directory));
    }
    return directories;
  }

  /** Writes {@code count} copies of the audit's findings, each with a distinct signature. */
  Path writeFindings(int count, Path directory) throws IOException {
    return writeResults(
        RunMetadata.Shard.WHOLE,
        IntStream.range(0, count).mapToObj(this::createDistinctFinding).toList(),
        directory);
  }

  private Finding createDistinctFinding(int index) {
    Finding finding = audit.findings().get(index % audit.findings().size());
    Diagnosis diagnosis = finding.diagnosis();
    String signature = diagnosis.signature() + "+" + index;
    return new Finding(
        finding.subject(),
        finding.rule(),
        Finding.toFileName(signature),
        finding.engine(),
        finding.flaw(),
        finding.role(),
        finding.recipe(),
        new Diagnosis(
            diagnosis.symptom(),
            diagnosis.message(),
            signature,
            diagnosis.alsoBroken(),
            diagnosis.excusingTraits(),
            null),
        finding.witness(),
        finding.realThreads());
  }

  private Path writeResults(RunMetadata.Shard shard, List<Finding> findings, Path directory)
      throws IOException {
    RunMetadata original = audit.run();
    var run =
        new RunMetadata(
            original.command(),
            original.arguments(),
            original.started(),
            original.elapsedMillis(),
            original.seed(),
            original.bounds(),
            original.environment(),
            shard,
            original.requiredSuite(),
            original.complete(),
            original.failures());
    Files.writeString(
        Files.createDirectories(directory).resolve(ResultFiles.RESULTS_FILE),
        Json.toText(Results.of(run, audit.checks(), findings, audit.flaws())));
    return directory;
  }
}
