package dev.poolcheck.stress.pools;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.poolcheck.flaws.VariantKind;
import dev.poolcheck.stress.Launch;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.openjdk.jcstress.infra.runners.TestList;

class FlawStressTestRunnerTest {
  @TestFactory
  Stream<DynamicTest> onlyFlawedVariantsProduceForbiddenOutcome(@TempDir Path tempDirectory)
      throws Exception {
    List<FlawStressTest> tests = FlawStressTestRunner.getAllTests();
    List<FlawStressTestResult> results =
        FlawStressTestRunner.runTests(
            tests, Launch.of(tempDirectory, FlawStressTestRunner.getDefaultBudget(tests)));

    assertThat(results).extracting(FlawStressTestResult::test).isNotEmpty().isEqualTo(tests);
    return results.stream()
        .map(
            result ->
                dynamicTest(
                    result.test().name(),
                    () -> assertThat(result).matches(FlawStressTestResult::isAsExpected)));
  }

  @Test
  void getAllTestsIncludesEveryTestOfPackage() {
    assertThat(FlawStressTestRunner.getAllTests())
        .extracting(FlawStressTest::name)
        .containsExactlyInAnyOrderElementsOf(
            TestList.tests().stream().filter(name -> name.contains(".pools.")).toList());
  }

  @Test
  void eachFlawHasBothVariantsAndForbiddenOutcome() {
    for (String id : List.of("CNT-01", "CNT-02", "CNT-03", "PILL-05", "PILL-06", "PILL-19")) {
      List<FlawStressTest> tests = FlawStressTestRunner.getTestsOfFlaws(List.of(id));
      assertThat(tests)
          .extracting(FlawStressTest::variantKind)
          .containsExactly(VariantKind.FLAWED, VariantKind.REPAIRED);
      assertThat(tests).allSatisfy(test -> assertThat(test.forbiddenOutcome()).isNotBlank());
    }
  }

  @Test
  void isAsExpectedRequiresConclusiveResultMatchingVariant() {
    FlawStressTest flawed = new FlawStressTest("t", "CNT-01", VariantKind.FLAWED, "forbidden");
    FlawStressTest repaired = new FlawStressTest("t", "CNT-01", VariantKind.REPAIRED, "forbidden");

    assertThat(
            List.of(
                new FlawStressTestResult(flawed, 1, 1, 9, null),
                new FlawStressTestResult(repaired, 0, 1, 9, null)))
        .allMatch(FlawStressTestResult::isAsExpected);
    assertThat(
            List.of(
                new FlawStressTestResult(flawed, 0, 1, 9, null),
                new FlawStressTestResult(repaired, 1, 1, 9, null),
                new FlawStressTestResult(repaired, 0, 0, 0, null),
                new FlawStressTestResult(repaired, 0, 0, 9, null),
                new FlawStressTestResult(repaired, 0, 1, 9, "VM_ERROR")))
        .noneMatch(FlawStressTestResult::isAsExpected);
  }
}
