package dev.poolcheck.stress.pools;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.poolcheck.flaws.VariantKind;
import dev.poolcheck.stress.Launch;
import dev.poolcheck.stress.engine.BundledTestList;
import dev.poolcheck.stress.engine.JCStressProcess;
import dev.poolcheck.stress.engine.OutcomeCounts;
import dev.poolcheck.stress.engine.SerializedFiles;
import dev.poolcheck.stress.engine.TerminationMode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.openjdk.jcstress.annotations.Expect;
import org.openjdk.jcstress.annotations.Outcome;

/** Lists and runs the tests of this package. A test's class name encodes its flaw and variant. */
public final class FlawStressTestRunner {
  private static final Pattern TEST_NAME_PATTERN =
      Pattern.compile(
          Pattern.quote(FlawStressTestRunner.class.getPackageName())
              + "\\.([A-Z][a-z]+)(\\d+)\\w*\\.(Flawed|Repaired)");

  private static final Duration STARTUP_TIME = Duration.ofSeconds(2);
  private static final Duration BUDGET_PER_TEST = Duration.ofMillis(1400);
  private static final int MAX_ROUND_COUNT = 4;

  private FlawStressTestRunner() {}

  public static List<FlawStressTest> getAllTests() {
    return BundledTestList.readTestNames().stream()
        .map(TEST_NAME_PATTERN::matcher)
        .filter(Matcher::matches)
        .map(FlawStressTestRunner::createTest)
        .sorted(comparing(FlawStressTest::name))
        .toList();
  }

  /** Returns the tests of {@code flawIds}. Most flaws have none. */
  public static List<FlawStressTest> getTestsOfFlaws(Collection<String> flawIds) {
    return getAllTests().stream().filter(test -> flawIds.contains(test.flawId())).toList();
  }

  /** Returns a budget that suffices for {@code tests}, unless the launch is deep. */
  public static Duration getDefaultBudget(List<FlawStressTest> tests) {
    return STARTUP_TIME.plus(BUDGET_PER_TEST.multipliedBy(tests.size()));
  }

  /**
   * Returns one result for each test, in the same order. While a flaw is not exposed or one of its
   * tests has not reached the race, as on a machine too loaded to run two threads in parallel, both
   * variants get up to three more rounds beyond the budget. The counts of all rounds are summed.
   */
  public static List<FlawStressTestResult> runTests(List<FlawStressTest> tests, Launch launch)
      throws InterruptedException {
    Map<FlawStressTest, FlawStressTestResult> results = new LinkedHashMap<>();
    List<FlawStressTest> pendingTests = tests;
    Launch roundLaunch = launch;
    for (int round = 1; round <= MAX_ROUND_COUNT && !pendingTests.isEmpty(); round++) {
      runRound(pendingTests, roundLaunch)
          .forEach(
              result -> results.merge(result.test(), result, FlawStressTestRunner::mergeResults));
      Set<String> flawIds = findUndersampledFlaws(results.values());
      pendingTests = tests.stream().filter(test -> flawIds.contains(test.flawId())).toList();
      Duration nextBudget = getDefaultBudget(pendingTests).multipliedBy(round);
      roundLaunch = new Launch(launch.tempDirectory(), nextBudget, launch.jvmArgs(), false);
    }
    return List.copyOf(results.values());
  }

  private static List<FlawStressTestResult> runRound(List<FlawStressTest> tests, Launch launch)
      throws InterruptedException {
    Map<String, OutcomeCounts> countsByTest =
        JCStressProcess.run(
            tests.stream().map(FlawStressTest::name).toList(),
            TerminationMode.BY_JCSTRESS,
            launch,
            SerializedFiles.createDirectory(launch.tempDirectory()));
    List<FlawStressTestResult> results = new ArrayList<>();
    for (FlawStressTest test : tests) {
      OutcomeCounts counts = Objects.requireNonNull(countsByTest.get(test.name()));
      results.add(
          new FlawStressTestResult(
              test,
              counts.forbiddenCount(),
              counts.reachedCount(),
              counts.getSampleCount(),
              counts.failure()));
    }
    return results;
  }

  private static Set<String> findUndersampledFlaws(Collection<FlawStressTestResult> results) {
    return results.stream()
        .filter(FlawStressTestResult::needsMoreSamples)
        .map(result -> result.test().flawId())
        .collect(toSet());
  }

  private static FlawStressTestResult mergeResults(
      FlawStressTestResult first, FlawStressTestResult second) {
    return new FlawStressTestResult(
        first.test(),
        first.forbiddenCount() + second.forbiddenCount(),
        first.reachedCount() + second.reachedCount(),
        first.sampleCount() + second.sampleCount(),
        first.failure() != null ? first.failure() : second.failure());
  }

  private static FlawStressTest createTest(Matcher nameMatcher) {
    return new FlawStressTest(
        nameMatcher.group(),
        nameMatcher.group(1).toUpperCase(Locale.ROOT) + "-" + nameMatcher.group(2),
        VariantKind.valueOf(nameMatcher.group(3).toUpperCase(Locale.ROOT)),
        describeForbiddenOutcomes(nameMatcher.group()));
  }

  /** Reads the outcomes from the class that encloses the test, which its two variants share. */
  private static String describeForbiddenOutcomes(String testName) {
    String className = testName.substring(0, testName.lastIndexOf('.'));
    try {
      return Stream.of(Class.forName(className).getAnnotationsByType(Outcome.class))
          .filter(outcome -> outcome.expect() == Expect.FORBIDDEN)
          .map(Outcome::desc)
          .collect(joining(" "));
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException("TestList names a missing class: " + className, e);
    }
  }
}
