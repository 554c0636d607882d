package dev.poolcheck.audit.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcheck.audit.engines.StressResultAdapter;
import dev.poolcheck.audit.results.Engine;
import dev.poolcheck.audit.run.CheckKey;
import dev.poolcheck.audit.run.RuleCounts;
import dev.poolcheck.contract.scenario.Scenario;
import dev.poolcheck.stress.runner.JobResult;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class RegressionTargetTest {
  private static final String RULE = "accepted-task-runs";

  @Test
  void cleanSamplesDoNotClearARuleThatLookedViolatedInAnother() {
    var inconclusiveSamples =
        new JobResult.InconclusiveSamples(1, Set.of(RULE), "a timer was pending");
    var seen =
        new StressResultAdapter(
            new JobResult.Sampled(99, inconclusiveSamples, Map.of(), Map.of(), null));

    assertThat(seen.findUnconfirmedViolation(RULE))
        .get()
        .asString()
        .contains("a timer was pending");
    assertThat(seen.findUnconfirmedViolation("no-deadlock")).isEmpty();
    assertThat(seen.countDecidedSamples(Set.of(RULE))).isEqualTo(99);
    assertThat(seen.countDecidedSamples(Set.of("no-deadlock"))).isEqualTo(100);
  }

  @Test
  void aFixIsTestedOnlyByAnEngineThatCouldShowTheBug() {
    var recheck =
        new RegressionTarget(Scenario.parse("A: execute | B: shutdown"), RULE, Engine.JCSTRESS);
    CheckKey stress = CheckKey.of("Mine", Engine.JCSTRESS);
    var clean = new RuleCounts(9, 9, 0);

    assertThat(
            List.of(
                stress.createCheck(RULE, clean, null),
                stress.createCheck(RULE, new RuleCounts(9, 0, 0), null)))
        .allMatch(recheck::isTestedBy);
    assertThat(
            List.of(
                CheckKey.of("Mine", Engine.EXPLORER).createCheck(RULE, clean, null),
                stress.createCheck(RULE, clean, "it appeared violated"),
                stress.createSkippedCheck(RULE, "no shutdown")))
        .noneMatch(recheck::isTestedBy);
  }
}
