package dev.poolcheck.stress.queue;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcheck.flaws.VariantKind;
import dev.poolcheck.stress.Launch;
import dev.poolcheck.stress.engine.BundledTestList;
import dev.poolcheck.stress.pools.FlawStressTest;
import dev.poolcheck.stress.pools.FlawStressTestResult;
import dev.poolcheck.stress.pools.FlawStressTestRunner;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class QueueStressTest {
  @Test
  void eachTestReachesItsRaceWithNoForbiddenOutcome(@TempDir Path tempDirectory) throws Exception {
    // The name doubles as the flaw id, so each test gets its extra rounds independently.
    List<FlawStressTest> tests =
        BundledTestList.readTestNames().stream()
            .filter(name -> name.startsWith(getClass().getPackageName()))
            .map(name -> new FlawStressTest(name, name, VariantKind.REPAIRED, "forbidden outcome"))
            .toList();

    assertThat(
            FlawStressTestRunner.runTests(
                tests, Launch.of(tempDirectory, FlawStressTestRunner.getDefaultBudget(tests))))
        .isNotEmpty()
        .allMatch(FlawStressTestResult::isAsExpected);
  }
}
