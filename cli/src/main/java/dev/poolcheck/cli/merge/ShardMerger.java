package dev.poolcheck.cli.merge;

import dev.poolcheck.audit.results.InvalidFileException;
import dev.poolcheck.audit.results.ResultFiles;
import dev.poolcheck.audit.results.Results;
import dev.poolcheck.audit.results.RunMetadata;
import dev.poolcheck.audit.results.RunOutcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Merges shards into the results of one run, and records each missing or unusable shard as a gap.
 */
public final class ShardMerger {
  private ShardMerger() {}

  /**
   * A directory that is unreadable, or belongs to a different run than the majority, becomes a gap.
   *
   * @throws IOException if no directory can be read
   */
  public static Results mergeShards(List<Path> directories) throws IOException {
    List<String> gaps = new ArrayList<>();
    Map<Map<String, String>, List<ShardResult>> runs = new LinkedHashMap<>();
    List<String> emptyDirectoryGaps = new ArrayList<>();
    for (Path directory : directories) {
      try {
        var shardResult = new ShardResult(directory, ResultFiles.readResults(directory));
        runs.computeIfAbsent(shardResult.getRunIdentity(), unused -> new ArrayList<>())
            .add(shardResult);
      } catch (InvalidFileException e) {
        boolean isEmpty =
            Files.isDirectory(directory)
                && Files.notExists(ResultFiles.resolveResultsFile(directory));
        (isEmpty ? emptyDirectoryGaps : gaps).add("Excluded " + e.getMessage() + ".");
      }
    }
    if (runs.isEmpty()) {
      gaps.addAll(emptyDirectoryGaps);
      throw new IOException("no shard to merge. " + String.join(" ", gaps));
    }
    List<ShardResult> shardResults =
        Collections.max(runs.values(), Comparator.comparingInt(List::size));
    ShardResult first = shardResults.get(0);
    runs.remove(first.getRunIdentity());
    runs.values()
        .forEach(others -> others.forEach(other -> gaps.add(describeDifference(other, first))));
    shardResults.forEach(
        shardResult ->
            gaps.addAll(Objects.requireNonNullElse(shardResult.results().gaps(), List.of())));

    Map<Integer, List<ShardResult>> attempts =
        shardResults.stream()
            .sorted(
                Comparator.comparing(
                        (ShardResult shardResult) -> !shardResult.getMetadata().complete())
                    .thenComparingLong(shardResult -> -shardResult.countTrials()))
            .collect(
                Collectors.groupingBy(
                    shardResult -> shardResult.getShard().index(),
                    TreeMap::new,
                    Collectors.toList()));
    int count = first.getShard().count();
    IntStream.rangeClosed(1, count)
        .filter(index -> !attempts.containsKey(index))
        .forEach(index -> gaps.add("Shard %d of %d is missing.".formatted(index, count)));
    // An empty directory is ignored if every shard has results from another attempt.
    if (attempts.size() < count) {
      gaps.addAll(emptyDirectoryGaps);
    }

    List<ShardResult> allAttempts = attempts.values().stream().flatMap(List::stream).toList();
    List<ShardResult> countedAttempts =
        attempts.values().stream().map(shardAttempts -> shardAttempts.get(0)).toList();
    allAttempts.stream()
        .filter(shardResult -> new RunOutcome(shardResult.results()).hasViolationWithoutFinding())
        .forEach(
            shardResult ->
                gaps.add(shardResult.directory() + " has a violated rule and no finding."));
    countedAttempts.stream()
        .filter(shardResult -> shardResult.getMetadata().complete() && !hasEvidence(shardResult))
        .forEach(shardResult -> gaps.add(shardResult.directory() + " checked nothing."));
    return Results.of(
            mergeMetadata(countedAttempts, allAttempts, gaps.isEmpty()),
            CheckMerger.mergeChecks(attempts.values()),
            FindingMerger.mergeFindings(allAttempts),
            CheckMerger.mergeFlaws(allAttempts))
        .withGaps(gaps);
  }

  /** An audit's shard runs only some scenarios, which need not reach a rule that others reach. */
  private static boolean hasEvidence(ShardResult shardResult) {
    return shardResult.getMetadata().requiredSuite() == null
        ? new RunOutcome(shardResult.results()).hasDecidedCheck()
        : shardResult.countTrials() > 0;
  }

  private static String describeDifference(ShardResult other, ShardResult first) {
    Map<String, String> otherIdentity = other.getRunIdentity();
    Map.Entry<String, String> difference =
        first.getRunIdentity().entrySet().stream()
            .filter(item -> !item.getValue().equals(otherIdentity.get(item.getKey())))
            .findFirst()
            .orElseThrow();
    return "Excluded %s, which has another %s: '%s', where %s has '%s'."
        .formatted(
            other.directory(),
            difference.getKey(),
            otherIdentity.get(difference.getKey()),
            first.directory(),
            difference.getValue());
  }

  /**
   * Keeps an engine failure even if another attempt succeeded, as the subject may have caused it.
   */
  private static RunMetadata mergeMetadata(
      List<ShardResult> countedAttempts, List<ShardResult> allAttempts, boolean hasNoGap) {
    ShardResult first = countedAttempts.get(0);
    return new RunMetadata(
        first.getMetadata().command(),
        first.getArgumentsWithout(Set.of("--shard", "--out", "--baseline", "--allow-inherited")),
        Collections.min(
            countedAttempts.stream()
                .map(shardResult -> shardResult.getMetadata().started())
                .toList()),
        Collections.max(
            countedAttempts.stream()
                .map(shardResult -> shardResult.getMetadata().elapsedMillis())
                .toList()),
        first.getMetadata().seed(),
        mergeBounds(countedAttempts),
        first.getMetadata().environment(),
        null,
        countedAttempts.stream()
            .flatMap(shardResult -> Stream.ofNullable(shardResult.getMetadata().requiredSuite()))
            .reduce(RunMetadata.SuiteProgress::plus)
            .orElse(null),
        hasNoGap
            && countedAttempts.stream()
                .allMatch(shardResult -> shardResult.getMetadata().complete()),
        allAttempts.stream()
            .flatMap(shardResult -> shardResult.getMetadata().failures().stream())
            .distinct()
            .toList());
  }

  private static Map<String, String> mergeBounds(List<ShardResult> countedAttempts) {
    Map<String, List<String>> values = new TreeMap<>();
    for (ShardResult shardResult : countedAttempts) {
      Map<String, String> shardBounds = new HashMap<>(shardResult.getMetadata().bounds());
      if (shardResult.getShard().count() > 1) {
        shardBounds.put(
            "shards merged",
            shardResult.getShard().index()
                + "/"
                + shardResult.getShard().count()
                + (shardResult.getMetadata().complete() ? "" : " (incomplete)"));
      }
      shardBounds.forEach(
          (name, value) -> values.computeIfAbsent(name, unused -> new ArrayList<>()).add(value));
    }
    Map<String, String> bounds = new TreeMap<>();
    values.forEach(
        (name, shardValues) ->
            bounds.put(
                name,
                Set.copyOf(shardValues).size() == 1
                    ? shardValues.get(0)
                    : String.join("; ", shardValues)));
    return bounds;
  }
}
