package dev.poolcheck.audit.dedup;

import static dev.poolcheck.audit.results.FindingFixtures.STRANDED;
import static dev.poolcheck.audit.results.FindingFixtures.createInherited;
import static dev.poolcheck.audit.results.FindingFixtures.createSampled;
import static dev.poolcheck.audit.results.FindingFixtures.createShrunk;
import static dev.poolcheck.audit.results.FindingFixtures.createUnshrunk;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcheck.audit.explore.Symptom;
import dev.poolcheck.audit.jdk.JdkBug;
import dev.poolcheck.audit.results.Finding;
import java.util.List;
import org.junit.jupiter.api.Test;

class FindingIndexTest {
  private static final String RACE = "A: execute | B: shutdown";
  private static final String LONGER_RACE = "A: execute | B: execute, shutdown";
  private static final String RACE_WITH_SLEEP = "A: sleep, execute | B: shutdown";
  private static final String SLEEP = "A: execute\nA: sleep, execute";
  private static final Symptom NEVER_TERMINATES =
      new Symptom("shutdown-terminates", "never-terminates");

  private final FindingIndex index = new FindingIndex();

  @Test
  void addReplacesAShrunkFindingOnlyWithASmallerScenario() {
    Finding larger = createShrunk(STRANDED, LONGER_RACE);
    Finding smaller = createShrunk(STRANDED, RACE);
    index.addFinding(larger);

    assertThat(index.addFinding(smaller)).isEqualTo(new FindingIndex.Update(true, List.of(larger)));
    assertThat(index.addFinding(larger).isAdded()).isFalse();
    assertThat(index.addFinding(smaller).isAdded()).isFalse();
    assertThat(index.getFindings()).containsExactly(smaller);
  }

  @Test
  void addKeepsShrunkFindingsWithDifferentFeaturesApart() {
    index.addFinding(createShrunk(STRANDED, RACE));
    index.addFinding(createShrunk(STRANDED, RACE_WITH_SLEEP));

    assertThat(index.getFindings()).hasSize(2);
  }

  @Test
  void addReplacesEveryUnshrunkFindingThatTheShrunkOneMayCause() {
    Finding unrelated = createUnshrunk(STRANDED, SLEEP);
    Finding shrunk = createShrunk(STRANDED, RACE);
    index.addFinding(createUnshrunk(STRANDED, "A: submit, cancel | B: shutdown"));
    index.addFinding(createSampled(STRANDED, "A: execute throw | B: shutdown"));
    index.addFinding(unrelated);

    assertThat(index.addFinding(shrunk).removed()).hasSize(2);
    assertThat(index.getFindings()).containsExactly(unrelated, shrunk);
  }

  @Test
  void addKeepsAnUnshrunkViolationWithAnotherSymptomOrWithoutAKnownFeature() {
    index.addFinding(createShrunk(STRANDED, RACE));

    assertThat(index.addFinding(createUnshrunk(STRANDED, RACE_WITH_SLEEP)).isAdded()).isFalse();
    assertThat(index.addFinding(createUnshrunk(STRANDED, SLEEP)).isAdded()).isTrue();
    assertThat(index.addFinding(createUnshrunk(NEVER_TERMINATES, RACE)).isAdded()).isTrue();
  }

  @Test
  void addKeepsTheSmallestSampledScenarioOfEachCause() {
    for (String scenario : List.of(LONGER_RACE, SLEEP, RACE, RACE_WITH_SLEEP)) {
      index.addFinding(createSampled(STRANDED, scenario));
    }

    assertThat(index.getFindings())
        .extracting(finding -> finding.witness().scenario())
        .containsExactly(SLEEP, RACE);
  }

  @Test
  void addNeverReplacesAnExplorerFindingWithASampledOne() {
    Finding explored = createUnshrunk(STRANDED, LONGER_RACE);
    index.addFinding(explored);
    index.addFinding(createSampled(STRANDED, RACE));

    assertThat(index.getFindings()).containsExactly(explored);
  }

  @Test
  void addKeepsOneFindingForAllSymptomsOfAnInheritedBug() {
    Finding inherited = createInherited(STRANDED, RACE, JdkBug.STRANDED_QUEUE);
    index.addFinding(inherited);
    index.addFinding(createUnshrunk(NEVER_TERMINATES, LONGER_RACE));

    index.addFinding(createInherited(NEVER_TERMINATES, RACE, JdkBug.STRANDED_QUEUE));

    assertThat(index.getFindings()).containsExactly(inherited);
    assertThat(index.addFinding(createSampled(NEVER_TERMINATES, RACE)).isAdded()).isFalse();
  }

  @Test
  void addKeepsTheSubjectsOwnBugBesideAnInheritedOneWithTheSameSymptom() {
    index.addFinding(createInherited(STRANDED, RACE, JdkBug.STRANDED_QUEUE));

    assertThat(index.addFinding(createShrunk(STRANDED, LONGER_RACE)).isAdded()).isTrue();
    assertThat(index.getFindings()).hasSize(2);
  }
}
