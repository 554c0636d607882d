package dev.poolcheck.stress.engine;

import static java.util.stream.Collectors.joining;

import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.openjdk.jcstress.annotations.Expect;
import org.openjdk.jcstress.infra.Status;
import org.openjdk.jcstress.infra.collectors.TestResult;
import org.openjdk.jcstress.infra.grading.GradingResult;

/** Counts jcstress's results. It runs in the driver, as the parent JVM may have no jcstress. */
final class ForkResultCounter {
  private static final int MAX_DETAIL_LINE_COUNT = 4;

  private ForkResultCounter() {}

  static OutcomeCounts addForkResult(OutcomeCounts counts, TestResult forkResult) {
    Map<String, Long> mergedCounts = new TreeMap<>(counts.countByOutcome());
    forkResult
        .getStateKeys()
        .forEach(outcome -> mergedCounts.merge(outcome, forkResult.getCount(outcome), Long::sum));
    long forkForbiddenCount = countSamples(forkResult, Expect.FORBIDDEN);
    return new OutcomeCounts(
        mergedCounts,
        counts.reachedCount()
            + countSamples(forkResult, Expect.ACCEPTABLE_INTERESTING)
            + forkForbiddenCount,
        counts.forbiddenCount() + forkForbiddenCount,
        counts.failure() != null ? counts.failure() : findFailure(forkResult));
  }

  /** Does not use jcstress's verdict, which passes a fork that crashed or took no sample. */
  private static @Nullable String findFailure(TestResult forkResult) {
    if (forkResult.status() != Status.NORMAL) {
      return Stream.of(forkResult.getMessages(), forkResult.getVmErr(), forkResult.getVmOut())
          .flatMap(lines -> lines.stream().limit(MAX_DETAIL_LINE_COUNT))
          .map(String::strip)
          .collect(joining("; ", "jcstress's fork ended with " + forkResult.status() + ": ", ""));
    }
    if (forkResult.getTotalCount() == 0) {
      return "jcstress took no sample";
    }
    return getGradedOutcomes(forkResult, Expect.UNKNOWN)
        .findFirst()
        .map(outcome -> "no @Outcome of the test matches: outcome=" + outcome.id)
        .orElse(null);
  }

  private static long countSamples(TestResult forkResult, Expect expect) {
    return getGradedOutcomes(forkResult, expect).mapToLong(outcome -> outcome.count).sum();
  }

  private static Stream<GradingResult> getGradedOutcomes(TestResult forkResult, Expect expect) {
    if (forkResult.isEmpty()) {
      return Stream.empty();
    }
    return forkResult.grading().gradingResults.values().stream()
        .filter(outcome -> outcome.expect == expect);
  }
}
