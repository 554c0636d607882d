package dev.poolcheck.contract.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcheck.contract.scenario.Scenario;
import java.util.Set;
import org.junit.jupiter.api.Test;

class BugSignatureTest {
  private static final String STRANDED = "task-stranded";

  private static BugSignature createSignature(String scenario) {
    return BugSignature.of("accepted-task-runs", STRANDED, Scenario.parse(scenario));
  }

  @Test
  void signatureIgnoresClientsSizesAndSubmissionVerbs() {
    assertThat(createSignature("A: execute | B: execute | C: shutdown"))
        .isEqualTo(createSignature("pool max=3\nA: shutdown | B: submit block, get"));
  }

  @Test
  void signatureDistinguishesCausesOfOneSymptom() {
    assertThat(createSignature("A: execute | B: shutdown").toText())
        .isEqualTo("accepted-task-runs/task-stranded/shutdown");
    assertThat(createSignature("A: execute\nA: sleep, execute").toText())
        .isEqualTo("accepted-task-runs/task-stranded/time");
  }

  @Test
  void isTriggeredByRequiresAllFeaturesAndAnUncommonOne() {
    BugSignature signature = createSignature("A: execute throw | B: shutdown");
    assertThat(signature.isTriggeredBy(Set.of("failing-task", "shutdown", "time"))).isTrue();
    assertThat(signature.isTriggeredBy(Set.of("failing-task"))).isFalse();
    assertThat(createSignature("A: shutdown").isTriggeredBy(Set.of("shutdown"))).isFalse();
  }
}
