package dev.poolcheck.cli.merge;

import dev.poolcheck.audit.dedup.FindingIndex;
import dev.poolcheck.audit.results.Finding;
import dev.poolcheck.contract.scenario.Scenario;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Merges and deduplicates the findings of all attempts of all shards. */
final class FindingMerger {
  /**
   * Among duplicates, prefers one with a seed, then one with a stress violation, then the shortest.
   */
  private static final Comparator<Finding> BEST_FIRST =
      Comparator.comparing((Finding finding) -> finding.witness().seed() == null)
          .thenComparing(
              finding -> finding.realThreads() == null || finding.realThreads().violations() == 0)
          .thenComparingInt(finding -> finding.witness().interleaving().size());

  private FindingMerger() {}

  static List<Finding> mergeFindings(List<ShardResult> shardResults) {
    List<Finding> all =
        shardResults.stream()
            .flatMap(shardResult -> shardResult.results().findings().stream())
            .toList();
    Map<List<?>, FindingIndex> indexBySubject = new HashMap<>();
    Set<Finding> distinct = Collections.newSetFromMap(new IdentityHashMap<>());
    for (Finding finding : all.stream().sorted(BEST_FIRST).toList()) {
      if (hasUnparsableScenario(finding)) {
        // It cannot be compared with other findings, so it is never a duplicate.
        distinct.add(finding);
        continue;
      }
      indexBySubject
          .computeIfAbsent(
              Arrays.asList(finding.subject(), finding.flaw(), finding.role()),
              unused -> new FindingIndex())
          .addFinding(finding);
    }
    indexBySubject.values().forEach(index -> distinct.addAll(index.getFindings()));
    Set<String> fileNames = new HashSet<>();
    return all.stream()
        .filter(distinct::remove)
        .map(finding -> finding.withFile(reserveFileName(finding.file(), fileNames)))
        .toList();
  }

  /**
   * Reading a results file does not parse its scenarios, which another release may have written.
   */
  private static boolean hasUnparsableScenario(Finding finding) {
    String scenario = finding.witness().scenario();
    try {
      if (scenario != null) {
        Scenario.parse(scenario);
      }
      return false;
    } catch (IllegalArgumentException e) {
      return true;
    }
  }

  private static String reserveFileName(String preferred, Set<String> reserved) {
    String file = preferred;
    for (int suffix = 2; !reserved.add(file.toLowerCase(Locale.ROOT)); suffix++) {
      file = preferred.replaceFirst("\\.json$", "-" + suffix + ".json");
    }
    return file;
  }
}
