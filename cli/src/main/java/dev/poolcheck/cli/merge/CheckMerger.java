package dev.poolcheck.cli.merge;

import dev.poolcheck.audit.results.CheckResult;
import dev.poolcheck.audit.results.CheckTotals;
import dev.poolcheck.audit.results.FlawResult;
import dev.poolcheck.audit.results.Verdict;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sums the shards' checks, and combines their verdicts on flaws. */
final class CheckMerger {

  private CheckMerger() {}

  /**
   * Counts one attempt per shard and check: the first with a violation, or else the first. Each
   * list in {@code shards} has one shard's attempts, the most complete first.
   */
  static List<CheckResult> mergeChecks(Collection<List<ShardResult>> shards) {
    Map<List<?>, CheckResult> totals = new LinkedHashMap<>();
    for (List<ShardResult> attempts : shards) {
      Map<List<?>, CheckResult> shardChecks = new LinkedHashMap<>();
      for (ShardResult attempt : attempts) {
        Map<List<?>, CheckResult> attemptChecks = new LinkedHashMap<>();
        attempt
            .results()
            .checks()
            .forEach(check -> attemptChecks.merge(getKey(check), check, CheckMerger::addChecks));
        attemptChecks.forEach(
            (key, check) ->
                shardChecks.merge(
                    key,
                    check,
                    (first, second) ->
                        first.violations() == 0 && second.violations() > 0 ? second : first));
      }
      shardChecks.forEach((key, check) -> totals.merge(key, check, CheckMerger::addChecks));
    }
    return List.copyOf(totals.values());
  }

  static List<FlawResult> mergeFlaws(List<ShardResult> shardResults) {
    Map<String, FlawResult> flaws = new TreeMap<>();
    shardResults.forEach(
        shardResult ->
            shardResult
                .results()
                .flaws()
                .forEach(flaw -> flaws.merge(flaw.id(), flaw, CheckMerger::mergeFlaw)));
    return List.copyOf(flaws.values());
  }

  private static List<?> getKey(CheckResult check) {
    return Arrays.asList(
        check.subject(),
        check.rule(),
        check.engine(),
        check.scenario(),
        check.test(),
        check.flaw(),
        check.role());
  }

  private static CheckResult addChecks(CheckResult first, CheckResult second) {
    CheckTotals totals = CheckTotals.of(List.of(first, second));
    return new CheckResult(
        first.subject(),
        first.rule(),
        first.engine(),
        totals.verdict(),
        totals.trials(),
        totals.reached(),
        totals.violations(),
        totals.exhausted(),
        totals.reasons().stream().findFirst().orElse(null),
        first.scenario(),
        first.test(),
        first.flaw(),
        first.role());
  }

  private static FlawResult mergeFlaw(FlawResult first, FlawResult second) {
    return new FlawResult(
        first.id(),
        combineAttempts(first.flawed(), second.flawed()),
        combineAttempts(first.repaired(), second.repaired()),
        first.base() == null && second.base() == null
            ? null
            : combineAttempts(first.base(), second.base()));
  }

  private static Verdict combineAttempts(@Nullable Verdict first, @Nullable Verdict second) {
    return Verdict.combine(
        Verdict.Policy.ANY_SUFFICES,
        Stream.concat(Stream.ofNullable(first), Stream.ofNullable(second)));
  }
}
