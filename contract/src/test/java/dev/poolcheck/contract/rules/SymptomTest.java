package dev.poolcheck.contract.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Tests the verifier on built histories: every symptom of every rule, and its near miss. */
class SymptomTest {
  static List<SymptomCase> listCases() {
    return Stream.of(
            TaskSymptomCases.listCases(),
            FutureSymptomCases.listCases(),
            CallSymptomCases.listCases(),
            WorkerSymptomCases.listCases(),
            LifecycleSymptomCases.listCases())
        .flatMap(cases -> cases)
        .toList();
  }

  @ParameterizedTest
  @MethodSource("listCases")
  void faultyHistoryReportsSymptomWithBasisAndMessage(SymptomCase testCase) {
    assertThat(testCase.verifyHistory(true).violations())
        .as(testCase.toString())
        .filteredOn(violation -> violation.rule().equals(testCase.rule()))
        .extracting(Violation::symptom, Violation::basis, Violation::message)
        .containsExactly(tuple(testCase.symptom(), testCase.basis(), testCase.message()));
  }

  @ParameterizedTest
  @MethodSource("listCases")
  void nearMissReachesRuleAndViolatesNone(SymptomCase testCase) {
    VerificationResult result = testCase.verifyHistory(false);

    assertThat(result.violations()).as(testCase.toString()).isEmpty();
    assertThat(result.reachedRules()).as(testCase.toString()).contains(testCase.rule());
  }

  @ParameterizedTest
  @MethodSource("dev.poolcheck.contract.rules.RuleRegistry#getAllRules")
  void everyDeclaredSymptomHasCase(Rule rule) {
    List<SymptomCase> cases =
        listCases().stream().filter(testCase -> testCase.rule().equals(rule.getName())).toList();

    assertThat(rule.getDocumentation().symptoms())
        .isNotEmpty()
        .filteredOn(
            symptom ->
                cases.stream()
                    .noneMatch(
                        testCase ->
                            symptom.matchesId(testCase.symptom())
                                && symptom.basis() == testCase.basis()))
        .as("symptoms of %s without a SymptomCase", rule)
        .isEmpty();
  }
}
