package dev.poolcheck.audit.results;

import static dev.poolcheck.audit.results.FindingFixtures.STRANDED;
import static dev.poolcheck.audit.results.FindingFixtures.createInherited;
import static dev.poolcheck.audit.results.FindingFixtures.createShrunk;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcheck.audit.jdk.JdkBug;
import java.util.List;
import org.junit.jupiter.api.Test;

class WaiversTest {
  private static final String RACE = "A: execute | B: shutdown";
  private static final Finding OWN = createShrunk(STRANDED, RACE);
  private static final Finding SCHEDULED =
      createInherited(STRANDED, RACE, JdkBug.SCHEDULE_RACES_SHUTDOWN);

  @Test
  void allowsInheritedWaivesOnlyInheritedFindings() {
    Results results =
        new Waivers(Baseline.NONE, true)
            .applyTo(
                Results.of(
                    ResultFixtures.createAuditResults().run(),
                    List.of(),
                    List.of(OWN, SCHEDULED),
                    List.of()));

    assertThat(results.isWaived(SCHEDULED)).isTrue();
    assertThat(results.isWaived(OWN)).isFalse();
    assertThat(new Waivers(Baseline.NONE, false).waives(SCHEDULED)).isFalse();
  }

  @Test
  void entryWithUnmarkedSignatureWaivesScheduledPoolBug() {
    var entry =
        new Baseline.Entry("Mine", "accepted-task-runs/task-stranded/shutdown", "JDK", null);
    var waivers = new Waivers(new Baseline(1, List.of(entry)), false);

    assertThat(waivers.waives(SCHEDULED)).isTrue();
    assertThat(waivers.waives(createInherited(STRANDED, RACE, JdkBug.STRANDED_QUEUE))).isFalse();
  }
}
