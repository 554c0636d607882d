package dev.poolcheck.audit.results;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcheck.audit.run.CheckKey;
import dev.poolcheck.audit.run.RuleCounts;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CheckTotalsTest {
  private static final CheckResult HELD =
      createCheck(Engine.EXPLORER, new RuleCounts(9, 9, 0), null);

  @Test
  void untrustedTrialsMakeOnlyTheirOwnEngineInconclusive() {
    CheckResult sameEngine = createCheck(Engine.EXPLORER, new RuleCounts(9, 9, 0), "escaped");
    CheckResult otherEngine =
        createCheck(Engine.JCSTRESS, new RuleCounts(9, 9, 0), "a timer was pending");

    assertThat(CheckTotals.of(List.of(HELD, sameEngine)).getSummary())
        .isEqualTo("inconclusive: escaped");
    assertThat(CheckTotals.of(List.of(HELD, otherEngine)).verdict()).isEqualTo(Verdict.HELD);
  }

  @Test
  void unreachedTrialsDoNotChangeHeldVerdict() {
    CheckResult unreached = createCheck(Engine.EXPLORER, new RuleCounts(9, 0, 0), null);

    assertThat(CheckTotals.of(List.of(unreached, HELD)).getSummary())
        .isEqualTo("held: 0 of 18 (9 reached)");
  }

  @Test
  void violatedTakesPrecedenceUnderEveryPolicy() {
    for (Verdict.Policy policy : Verdict.Policy.values()) {
      assertThat(Verdict.combine(policy, Stream.of(Verdict.values()))).isEqualTo(Verdict.VIOLATED);
    }
  }

  @Test
  void fixVerdictRequiresHeldOnBase() {
    var flaw = new FlawResult("CNT-03", Verdict.VIOLATED, Verdict.HELD, Verdict.INCONCLUSIVE);

    assertThat(flaw.getFixVerdict()).isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(flaw.isUnconfirmed()).isTrue();
  }

  private static CheckResult createCheck(Engine engine, RuleCounts count, String failure) {
    return CheckKey.of("Mine", engine).createCheck("no-deadlock", count, failure);
  }
}
