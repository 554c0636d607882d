package dev.poolcheck.audit.search;

import static dev.poolcheck.audit.results.FindingFixtures.STRANDED;
import static dev.poolcheck.audit.results.FindingFixtures.createShrunk;
import static dev.poolcheck.audit.results.FindingFixtures.createUnshrunk;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcheck.audit.explore.ExplorationStatistics;
import dev.poolcheck.audit.explore.Symptom;
import dev.poolcheck.audit.jdk.JdkBug;
import dev.poolcheck.audit.results.Engine;
import dev.poolcheck.audit.results.Finding;
import dev.poolcheck.audit.results.FindingFixtures;
import dev.poolcheck.audit.results.ResultFiles;
import dev.poolcheck.audit.results.RunMetadata;
import dev.poolcheck.audit.run.Listener;
import dev.poolcheck.audit.run.ResultCollector;
import dev.poolcheck.audit.run.RunOptions;
import dev.poolcheck.audit.search.FailingScenario.Source;
import dev.poolcheck.audit.search.ShrinkQueue.Priority;
import dev.poolcheck.contract.scenario.Scenario;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShrinkQueueTest {
  private static final String RACE = "A: execute | B: shutdown";
  private static final String LONGER_RACE = "A: execute | B: execute, shutdown";
  private static final String SLEEP = "A: execute\nA: sleep, execute";
  private static final Symptom ABOVE_MAX = new Symptom("never-above-max", "above-max");

  @TempDir Path outputDirectory;
  private ResultCollector resultCollector;
  private FindingStore findings;
  private ShrinkQueue queue;

  @BeforeEach
  void createQueue() throws IOException {
    var options =
        new RunOptions(
            Duration.ofSeconds(1), 1, Set.of(Engine.EXPLORER), outputDirectory, List.of());
    resultCollector = new ResultCollector(RunMetadata.AUDIT, options, Listener.NONE);
    resultCollector.beginRun(List.of(), Map.of(), name -> false);
    findings = new FindingStore(resultCollector);
    queue = new ShrinkQueue(findings);
  }

  @AfterEach
  void closeCollector() throws IOException {
    resultCollector.close();
  }

  @Test
  void anUnshrunkFindingIsOnDiskUntilTheShrunkOneReplacesIt() throws IOException {
    Finding unshrunk = createUnshrunk(STRANDED, LONGER_RACE);
    Finding shrunk = createShrunk(STRANDED, RACE);

    findings.addFinding(unshrunk);
    assertThat(ResultFiles.readFinding(outputDirectory.resolve(unshrunk.file())).finding())
        .isEqualTo(unshrunk);

    findings.addFinding(shrunk);
    assertThat(ResultFiles.readResults(outputDirectory).findings()).containsExactly(shrunk);
    assertThat(outputDirectory.resolve(unshrunk.file())).doesNotExist();
  }

  @Test
  void pollTakesAnUnshrunkFindingBeforeACoveredViolation() throws IOException {
    findings.addFinding(createShrunk(STRANDED, RACE));
    findings.addFinding(createUnshrunk(STRANDED, SLEEP));
    FailingScenario unshrunk = enqueue(STRANDED, SLEEP, Source.SEARCH);
    enqueue(STRANDED, LONGER_RACE, Source.REQUIRED_SUITE);

    assertThat(queue.poll(Priority.OPTIONAL)).contains(unshrunk);
  }

  @Test
  void pollGivesASymptomToOneThreadAtATime() {
    enqueue(STRANDED, RACE, Source.SEARCH);
    enqueue(STRANDED, SLEEP, Source.SEARCH);
    FailingScenario first = queue.poll(Priority.OPTIONAL).orElseThrow();

    assertThat(queue.poll(Priority.OPTIONAL)).isEmpty();
    queue.complete(first, 0, true);
    assertThat(queue.poll(Priority.OPTIONAL)).isPresent();
  }

  @Test
  void shrinkingWaitsWhileItHasHadMoreWorkThanTheSearch() throws IOException {
    findings.addFinding(createUnshrunk(STRANDED, RACE));
    FailingScenario failure = enqueue(STRANDED, RACE, Source.SEARCH);
    queue.addSearchWork(1000);
    queue.complete(failure, 1001, true);

    assertThat(queue.pollWithinShare(Priority.MASKED)).isEmpty();
    queue.addSearchWork(1);
    assertThat(queue.pollWithinShare(Priority.MASKED)).contains(failure);
  }

  @Test
  void aCoveredViolationGetsASmallShareUnlessAPassDependsOnIt() throws IOException {
    findings.addFinding(createShrunk(STRANDED, RACE));
    FailingScenario required = enqueue(STRANDED, LONGER_RACE, Source.REQUIRED_SUITE);
    queue.addSearchWork(1000);
    queue.complete(required, 400, false);

    assertThat(queue.pollWithinShare(Priority.MASKED)).isEmpty();
    assertThat(queue.hasPending(Priority.REQUIRED)).isTrue();
    assertThat(queue.pollWithinShare(Priority.REQUIRED)).contains(required);
  }

  @Test
  void aRequiredViolationThatOnlyAJdkBugCoversIsUrgent() throws IOException {
    findings.addFinding(FindingFixtures.createInherited(STRANDED, RACE, JdkBug.STRANDED_QUEUE));
    FailingScenario required = enqueue(STRANDED, LONGER_RACE, Source.REQUIRED_SUITE);

    assertThat(queue.poll(Priority.MASKED)).contains(required);
  }

  @Test
  void optionalViolationsNeverEvictARequiredOne() {
    FailingScenario required = enqueue(STRANDED, RACE, Source.REQUIRED_SUITE);
    for (int count = 1; count < 100; count++) {
      enqueue(STRANDED, "A: execute\n".repeat(count), Source.SEARCH);
    }

    assertThat(queue.poll(Priority.REQUIRED)).contains(required);
  }

  @Test
  void aMaskedSymptomIsDroppedOnlyIfAShrunkFindingViolatesItsRule() throws IOException {
    findings.addFinding(createShrunk(STRANDED, RACE));
    enqueue(STRANDED, SLEEP, Source.MASKED);
    assertThat(queue.hasPending(Priority.MASKED)).isFalse();

    FailingScenario masked = enqueue(ABOVE_MAX, SLEEP, Source.MASKED);
    assertThat(queue.poll(Priority.MASKED)).contains(masked);
  }

  private FailingScenario enqueue(Symptom symptom, String scenario, Source source) {
    var failure =
        new FailingScenario(symptom, Scenario.parse(scenario), new ExplorationStatistics(), source);
    queue.add(failure);
    return failure;
  }
}
