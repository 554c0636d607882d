package dev.poolcheck.contract.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.poolcheck.contract.history.CallRecord;
import dev.poolcheck.contract.history.HistoryRecorder;
import dev.poolcheck.contract.operation.OperationRegistry;
import dev.poolcheck.contract.scenario.Scenario;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SymptomBasisTest {
  @ParameterizedTest
  @CsvSource({
    "execute, CONVENTION",
    "shutdown, CONVENTION",
    "get, JAVADOC",
    "await, JAVADOC",
    "invoke-all, JAVADOC",
    "execute;get, JAVADOC",
    "get;execute, JAVADOC"
  })
  void basisOfSwallowedInterruptDependsOnOperation(String operations, Basis expected) {
    var recorder =
        new HistoryRecorder(
            Scenario.parse("pool core=1 max=1 queue=1\nA: execute"), Set.of(), true, 0);
    for (String text : operations.split(";", -1)) {
      CallRecord call =
          recorder.recordCallStart(
              "A",
              Thread.currentThread(),
              OperationRegistry.findByText(text).orElseThrow(),
              false,
              0,
              true);
      recorder.recordCallEnd(
          call,
          new HistoryRecorder.CallResult(
              recorder.advanceLogicalTime(), 0, null, null, false, true));
    }

    assertThat(HistoryVerifier.verifyHistory(recorder.sealHistory()).violations())
        .filteredOn(violation -> violation.symptom().equals("interrupt-swallowed"))
        .extracting(Violation::basis)
        .containsExactly(expected);
  }

  @Test
  void undeclaredSymptomThrows() {
    var collector = new ViolationCollector(new NeverAboveMax().getDocumentation());

    assertThatIllegalStateException()
        .isThrownBy(() -> collector.checkCondition(false, "below-core", () -> ""))
        .withMessageContaining("rule=never-above-max, symptom=below-core");
  }

  @Test
  void undeclaredOrAmbiguousBasisThrows() {
    var collector = new ViolationCollector(new NoInternalCrash().getDocumentation());

    assertThatIllegalStateException()
        .isThrownBy(
            () -> collector.checkCondition(false, "thread-threw-Error", Basis.JAVADOC, () -> ""));
    assertThatIllegalStateException()
        .isThrownBy(() -> collector.checkCondition(false, "call-threw-Error", () -> ""));
  }
}
