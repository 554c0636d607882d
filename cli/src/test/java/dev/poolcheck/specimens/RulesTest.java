package dev.poolcheck.specimens;

import static dev.poolcheck.specimens.ExplorerTrials.runTrial;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcheck.Subject;
import dev.poolcheck.Trait;
import dev.poolcheck.contract.history.History;
import dev.poolcheck.contract.load.SubjectSpec;
import dev.poolcheck.contract.rules.HistoryVerifier;
import dev.poolcheck.contract.rules.Rule;
import dev.poolcheck.contract.rules.RuleRegistry;
import dev.poolcheck.contract.rules.VerificationResult;
import dev.poolcheck.contract.rules.Violation;
import dev.poolcheck.contract.scenario.Scenario;
import dev.poolcheck.contract.search.CapabilityDetector;
import dev.poolcheck.contract.search.ScenarioGenerator;
import dev.poolcheck.flaws.Catalog;
import dev.poolcheck.flaws.published.jdk.JdkSubject;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Under the explorer, each rule reports a faulty pool, and is reached and satisfied by a correct
 * one.
 */
class RulesTest {
  private static final int MAX_FAULTY_SCHEDULE_COUNT = 20_000;
  private static final int CORRECT_SCHEDULE_COUNT = 60;

  private record RuleTestCase(
      String rule, Subject faultySubject, Subject correctSubject, Scenario scenario) {}

  private static final Subject JDK = new JdkSubject();
  private static final List<RuleTestCase> TEST_CASES =
      List.of(
          createTestCase("task-runs-once", FaultyPools::createRunningTasksTwice, "A: execute"),
          createTestCase(
              "task-sees-submitter", FaultyPools::createWithUnsafePublication, "A: execute"),
          createTestCase(
              "future-completes", FaultyPools::createLosingTaskFailures, "A: submit throw, get"),
          createTestCase(
              "interrupt-stays-with-task",
              FaultyPools::createLeakingInterrupts,
              "A: execute self-interrupt, execute"),
          new RuleTestCase(
              "no-false-rejection",
              FaultyPools::createWithUndersizedQueue,
              JDK,
              Scenario.parse("pool max=1\nA: execute block\nA: execute\nA: execute")),
          createTestCase(
              "terminated-means-done",
              FaultyPools::createTerminatingAtShutdown,
              "A: execute, shutdown, await"),
          createTestCase(
              "await-is-truthful", FaultyPools::createWithNonBlockingAwait, "A: await-timed"),
          createTestCase(
              "shutdown-terminates",
              FaultyPools::createTerminatingWhenPolled,
              "A: execute\nA: shutdown"));

  private static RuleTestCase createTestCase(String rule, Subject faultySubject, String scenario) {
    return new RuleTestCase(rule, faultySubject, new SingleLockSubject(), Scenario.parse(scenario));
  }

  static List<Rule> listRules() {
    return RuleRegistry.getAllRules();
  }

  /**
   * Returns the test case of {@code rule}, or else the first flaw of the catalogue that violates
   * it.
   */
  private static RuleTestCase findTestCase(Rule rule) {
    Stream<RuleTestCase> flaws =
        Catalog.getFlaws().stream()
            .filter(flaw -> flaw.rule().equals(Optional.of(rule.getName())))
            .map(
                flaw ->
                    new RuleTestCase(
                        rule.getName(),
                        loadSubjectClass(flaw.getFlawedSubject()),
                        loadSubjectClass(flaw.getRepairedSubject()),
                        Scenario.parse(flaw.scenario().orElseThrow())));
    return Stream.concat(
            TEST_CASES.stream().filter(testCase -> testCase.rule().equals(rule.getName())), flaws)
        .findFirst()
        .orElseThrow(
            () ->
                new AssertionError(
                    "add a pool that violates " + rule.getName() + " to TEST_CASES"));
  }

  @ParameterizedTest
  @MethodSource("listRules")
  void faultyPoolViolatesRule(Rule rule) {
    RuleTestCase testCase = findTestCase(rule);

    assertThat(
            runTrials(testCase.faultySubject(), testCase.scenario(), MAX_FAULTY_SCHEDULE_COUNT)
                .map(HistoryVerifier::verifyHistory)
                .anyMatch(verification -> verification.violatesRule(rule.getName())))
        .isTrue();
  }

  @ParameterizedTest
  @MethodSource("listRules")
  void correctPoolReachesAndSatisfiesRule(Rule rule) {
    RuleTestCase testCase = findTestCase(rule);
    List<VerificationResult> results =
        runTrials(testCase.correctSubject(), testCase.scenario(), CORRECT_SCHEDULE_COUNT)
            .map(HistoryVerifier::verifyHistory)
            .toList();

    assertThat(results).flatMap(VerificationResult::violations).isEmpty();
    assertThat(results)
        .anyMatch(verification -> verification.reachedRules().contains(rule.getName()));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        // The future of a task that shutdownNow returned stays pending, and its waiter blocked.
        "pool max=1\nA: execute block, submit\nA: get | B: shutdown-now",
        "pool max=1\nA: execute block\nA: invoke-all\nB: shutdown-now",
        "pool core=1 max=1\nA: factory-null, submit, get",
        "pool core=0 max=1\nA: start-fails, execute",
        "pool core=0 max=1\nA: factory-throws, execute\nA: execute",
        "pool core=1 max=2 queue=1\nA: execute block, execute block | B: execute block | C: execute block",
        "A: execute throw, execute error, submit throw",
        "pool max=1\nA: submit block, execute\nA: cancel-interrupting"
      })
  void threadPoolExecutorViolatesNoRuleInEdgeCases(String scenario) {
    assertThat(
            runTrials(JDK, Scenario.parse(scenario), CORRECT_SCHEDULE_COUNT)
                .map(HistoryVerifier::verifyHistory))
        .flatMap(VerificationResult::violations)
        .isEmpty();
  }

  @Test
  void singleLockPoolViolatesNoRuleInGeneratedScenarios() {
    Subject subject = new SingleLockSubject();
    ScenarioGenerator generator =
        new ScenarioGenerator(
            1, CapabilityDetector.detectCapabilities(probe -> runTrial(subject, probe, 0)));

    for (int i = 0; i < 1000; i++) {
      Scenario scenario = generator.generateScenario(i);
      assertThat(HistoryVerifier.verifyHistory(runTrial(subject, scenario, i)).violations())
          .as(scenario.toText())
          .isEmpty();
    }
  }

  @Test
  void findExcusingTraitsNamesTraitForDiscardedTask() {
    Subject discardingSubject =
        settings ->
            new ThreadPoolExecutor(
                1,
                1,
                1,
                TimeUnit.SECONDS,
                new ArrayBlockingQueue<>(1),
                new ThreadPoolExecutor.DiscardPolicy());
    History history =
        runTrial(discardingSubject, Scenario.parse("A: execute block, execute, execute"), 0);

    assertThat(
            HistoryVerifier.findExcusingTraits(
                history, HistoryVerifier.verifyHistory(history).violations().get(0)))
        .containsExactly(Trait.DISCARDS_WHEN_FULL);
  }

  @Test
  void runningInCallerIsRejectionUnlessDeclared() {
    History history =
        runTrial(settings -> Runnable::run, Scenario.parse("A: execute\nA: execute"), 0);
    Violation violation = HistoryVerifier.verifyHistory(history).violations().get(0);

    assertThat(violation.message())
        .isEqualTo("A's execute ran its task in the caller though the pool was idle.");
    assertThat(HistoryVerifier.findExcusingTraits(history, violation))
        .containsExactly(Trait.RUNS_IN_CALLER);
  }

  @Test
  void rejectionThroughFutureIsViolationUnlessPoolShutsDown() {
    Subject rejectingSubject =
        settings ->
            new SingleLockSubject.Pool(1, settings.threads()) {
              @Override
              public <T> Future<T> submit(Callable<T> task) {
                return CompletableFuture.failedFuture(new RejectedExecutionException());
              }
            };

    assertThat(
            HistoryVerifier.verifyHistory(
                    runTrial(rejectingSubject, Scenario.parse("A: execute\nA: submit"), 0))
                .violations())
        .extracting(Violation::message)
        .containsExactly("A's submit was rejected though the pool was idle.");
    // A shutdown may fail the future of a task that had been accepted.
    assertThat(
            HistoryVerifier.verifyHistory(
                    runTrial(
                        rejectingSubject, Scenario.parse("A: execute\nA: submit\nA: shutdown"), 0))
                .violations())
        .isEmpty();
  }

  @Test
  void invokeAnyFailingWhileTaskCanSucceedIsViolation() {
    History history =
        runTrial(
            FaultyPools::createWithFailFastInvokeAny, Scenario.parse("A: invoke-any throw"), 0);

    assertThat(HistoryVerifier.verifyHistory(history).violations())
        .extracting(Violation::symptom)
        .containsExactly("gave-up-early");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "A: submit block\nA: cancel, open, get",
        "A: submit, cancel",
        "A: start-fails, submit, get"
      })
  void futureMayRejectItsTaskOrCompleteAfterCancel(String scenario) {
    Subject subject =
        settings ->
            new SingleLockSubject.Pool(1, settings.threads()) {
              @Override
              public <T> Future<T> submit(Callable<T> task) {
                FutureTask<T> future =
                    new FutureTask<>(task) {
                      @Override
                      public boolean cancel(boolean interrupt) {
                        return true;
                      }
                    };
                try {
                  execute(future);
                  return future;
                } catch (OutOfMemoryError startFailure) {
                  return CompletableFuture.failedFuture(
                      new RejectedExecutionException(startFailure));
                }
              }
            };

    assertThat(
            runTrials(subject, Scenario.parse(scenario), CORRECT_SCHEDULE_COUNT)
                .map(HistoryVerifier::verifyHistory))
        .flatMap(VerificationResult::violations)
        .isEmpty();
  }

  @Test
  void poolWithoutQueueMayRejectTaskThatRacesKeepAlive() {
    Subject queuelessSubject =
        settings ->
            new ThreadPoolExecutor(
                0,
                1,
                settings.keepAlive().toNanos(),
                TimeUnit.NANOSECONDS,
                new SynchronousQueue<>());
    List<History> histories =
        runTrials(
                queuelessSubject,
                Scenario.parse("A: await-timed | B: execute\nA: execute"),
                CORRECT_SCHEDULE_COUNT)
            .toList();

    assertThat(histories).anyMatch(history -> history.getTasks().get(1).isRejected());
    assertThat(histories)
        .map(HistoryVerifier::verifyHistory)
        .flatMap(VerificationResult::violations)
        .isEmpty();
  }

  private static Subject loadSubjectClass(String className) {
    return SubjectSpec.builtIn(className).loadSubject();
  }

  private static Stream<History> runTrials(Subject subject, Scenario scenario, int trialCount) {
    return LongStream.range(0, trialCount).mapToObj(seed -> runTrial(subject, scenario, seed));
  }
}
