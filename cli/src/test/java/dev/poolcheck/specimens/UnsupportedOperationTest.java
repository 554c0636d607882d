package dev.poolcheck.specimens;

import static dev.poolcheck.specimens.ExplorerTrials.detectCapabilities;
import static dev.poolcheck.specimens.ExplorerTrials.runTrial;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcheck.Subject;
import dev.poolcheck.contract.operation.Shutdown;
import dev.poolcheck.contract.rules.HistoryVerifier;
import dev.poolcheck.contract.rules.Violation;
import dev.poolcheck.contract.scenario.Scenario;
import dev.poolcheck.contract.search.ScenarioGenerator;
import java.util.List;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class UnsupportedOperationTest {
  private static final String CRASH_SYMPTOM = "call-threw-UnsupportedOperationException";

  @Test
  void operationThatAlwaysThrowsIsUnsupported() {
    Subject subject = createSubjectThrowingIf(pool -> true);

    assertThat(detectCapabilities(subject).supports(Shutdown.NOW)).isFalse();
    assertThat(getSymptoms(subject, "A: execute\nA: shutdown-now, execute")).isEmpty();
  }

  @Test
  void operationThatThrowsOnlyWithQueuedTasksIsCrash() {
    Subject subject = createSubjectThrowingIf(pool -> !pool.getQueue().isEmpty());

    assertThat(detectCapabilities(subject).supports(Shutdown.NOW)).isTrue();
    assertThat(getSymptoms(subject, "A: execute block, execute\nA: shutdown-now"))
        .containsExactly(CRASH_SYMPTOM);
  }

  @Test
  void operationThatThrowsOnlyOnNewPoolIsCrash() {
    Subject subject = createSubjectThrowingIf(pool -> pool.getLargestPoolSize() == 0);

    assertThat(detectCapabilities(subject).supports(Shutdown.NOW)).isTrue();
    assertThat(getSymptoms(subject, "A: shutdown-now")).containsExactly(CRASH_SYMPTOM);
  }

  @Test
  void operationThatThrowsOnlyWithSomeSettingsIsCrash() {
    Subject subject = createSubjectThrowingIf(pool -> pool.getMaximumPoolSize() == 1);

    assertThat(getSymptoms(subject, "pool max=1\nA: shutdown-now")).containsExactly(CRASH_SYMPTOM);
  }

  @Test
  void exceptionFromImmutableCollectionIsCrashOnEveryCall() {
    List<Runnable> immutable = List.of();
    Subject subject = createSubject(pool -> immutable.addAll(pool.getQueue()));

    assertThat(detectCapabilities(subject).supports(Shutdown.NOW)).isTrue();
    assertThat(getSymptoms(subject, "A: shutdown-now")).containsExactly(CRASH_SYMPTOM);
  }

  @Test
  void executeThatAlwaysThrowsIsCrashAndStaysInGeneratedScenarios() {
    Subject subject =
        settings ->
            task -> {
              throw new UnsupportedOperationException();
            };
    var generator = new ScenarioGenerator(1, detectCapabilities(subject));

    assertThat(getSymptoms(subject, "A: execute")).containsExactly(CRASH_SYMPTOM);
    assertThat(LongStream.range(0, 200).mapToObj(generator::generateScenario))
        .anyMatch(scenario -> scenario.toText().contains("execute"));
  }

  private static List<String> getSymptoms(Subject subject, String scenario) {
    return HistoryVerifier.verifyHistory(runTrial(subject, Scenario.parse(scenario)))
        .violations()
        .stream()
        .map(Violation::symptom)
        .toList();
  }

  private static Subject createSubjectThrowingIf(Predicate<ThreadPoolExecutor> condition) {
    return createSubject(
        pool -> {
          if (condition.test(pool)) {
            throw new UnsupportedOperationException();
          }
        });
  }

  private static Subject createSubject(Consumer<ThreadPoolExecutor> beforeShutdownNow) {
    return settings ->
        new ThreadPoolExecutor(
            1, settings.max(), 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>()) {
          @Override
          public List<Runnable> shutdownNow() {
            beforeShutdownNow.accept(this);
            return super.shutdownNow();
          }
        };
  }
}
