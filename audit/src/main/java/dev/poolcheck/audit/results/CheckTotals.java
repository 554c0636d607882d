package dev.poolcheck.audit.results;

import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The sum of several checks of one rule.
 *
 * @param reasons the distinct reasons of the checks that have this verdict
 */
public record CheckTotals(
    Verdict verdict,
    long trials,
    long reached,
    long violations,
    boolean exhausted,
    List<String> reasons) {

  /**
   * Sums {@code checks}. Within one engine, an inconclusive check that reached the rule overrides
   * held ones. Across engines, one held verdict suffices.
   */
  public static CheckTotals of(Collection<CheckResult> checks) {
    Verdict verdict =
        Verdict.combine(
            Verdict.Policy.ANY_SUFFICES,
            checks.stream().collect(Collectors.groupingBy(CheckResult::engine)).values().stream()
                .map(CheckTotals::combineOneEngine));
    return new CheckTotals(
        verdict,
        checks.stream().mapToLong(CheckResult::trials).sum(),
        checks.stream().mapToLong(CheckResult::reached).sum(),
        checks.stream().mapToLong(CheckResult::violations).sum(),
        checks.stream().allMatch(CheckResult::exhausted),
        checks.stream()
            .filter(check -> check.verdict() == verdict)
            .flatMap(check -> Stream.ofNullable(check.reason()))
            .distinct()
            .toList());
  }

  /** Returns the totals of the checks that match {@code filter}, or null if none does. */
  public static @Nullable CheckTotals ofMatching(
      List<CheckResult> checks, Predicate<CheckResult> filter) {
    List<CheckResult> matching = checks.stream().filter(filter).toList();
    return matching.isEmpty() ? null : of(matching);
  }

  /**
   * Returns the number of trials in {@code checks}, counting once a trial that many rules verify.
   */
  public static long countDistinctTrials(Stream<CheckResult> checks) {
    return checks
        .collect(
            Collectors.groupingBy(
                check ->
                    Arrays.asList(
                        check.subject(),
                        check.engine(),
                        check.scenario(),
                        check.test(),
                        check.flaw()),
                Collectors.groupingBy(
                    CheckResult::rule, Collectors.summingLong(CheckResult::trials))))
        .values()
        .stream()
        .mapToLong(trialsByRule -> Collections.max(trialsByRule.values()))
        .sum();
  }

  public static String formatRatio(long count, long total) {
    return String.format(Locale.US, "%,d of %,d", count, total);
  }

  /** Returns the counts that support the verdict, with their denominator, or its reasons. */
  public String getFigures() {
    return switch (verdict) {
      case VIOLATED ->
          Stream.concat(Stream.of(formatRatio(violations, trials)), reasons.stream())
              .collect(Collectors.joining("; "));
      case HELD ->
          formatRatio(violations, trials)
              + (reached < trials ? String.format(Locale.US, " (%,d reached)", reached) : "")
              + (exhausted ? ", search exhausted" : "");
      case INCONCLUSIVE, SKIPPED ->
          reasons.isEmpty()
              ? formatRatio(reached, trials) + " reached"
              : String.join("; ", reasons);
    };
  }

  public String getSummary() {
    return verdict + ": " + getFigures();
  }

  private static Verdict combineOneEngine(List<CheckResult> checks) {
    List<CheckResult> evidence =
        checks.stream()
            .filter(check -> check.reached() > 0 || check.verdict() == Verdict.VIOLATED)
            .toList();
    return evidence.isEmpty()
        ? Verdict.combine(Verdict.Policy.ANY_SUFFICES, checks.stream().map(CheckResult::verdict))
        : Verdict.combine(Verdict.Policy.ALL_REQUIRED, evidence.stream().map(CheckResult::verdict));
  }
}
