package dev.poolcheck.junit;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.poolcheck.Settings;
import dev.poolcheck.Subject;
import dev.poolcheck.audit.results.Baseline;
import dev.poolcheck.audit.results.Engine;
import dev.poolcheck.audit.results.ResultFixtures;
import dev.poolcheck.audit.results.Results;
import dev.poolcheck.audit.results.RunMetadata;
import dev.poolcheck.contract.rules.RuleRegistry;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.Executor;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.opentest4j.AssertionFailedError;
import org.opentest4j.TestAbortedException;

class PoolCheckTest {
  /** Violates a rule in every scenario that submits a task. */
  static final class TaskDroppingSubject implements Subject {
    @Override
    public Executor create(Settings settings) {
      return task -> {};
    }
  }

  @TempDir Path outputDirectory;

  @Test
  void rulesReturnsOneTestPerRule() throws Exception {
    Map<String, Executable> tests =
        PoolCheck.of(TaskDroppingSubject.class)
            .budget(Duration.ofSeconds(10))
            .out(outputDirectory)
            .rules()
            .collect(toMap(DynamicTest::getDisplayName, DynamicTest::getExecutable));

    assertThat(tests).hasSameSizeAs(RuleRegistry.getAllRules());
    assertThatThrownBy(tests.get("accepted-task-runs")::execute)
        .isInstanceOf(AssertionFailedError.class)
        .hasMessageContainingAll("accepted-task-runs violated", "A: execute", "replay", "Seed 1.");
    assertThatThrownBy(tests.get("never-below-core")::execute)
        .isInstanceOf(TestAbortedException.class)
        .hasMessageContaining("never-below-core skipped: ");
  }

  @Test
  void assertHeldPassesHeldRuleAndAbortsInconclusiveRule() {
    var assertions = new RuleAssertions(ResultFixtures.createAuditResults(), outputDirectory);

    assertThatCode(() -> assertions.assertHeld("task-runs-once")).doesNotThrowAnyException();
    assertThatThrownBy(() -> assertions.assertHeld("no-deadlock"))
        .isInstanceOf(TestAbortedException.class)
        .hasMessage("no-deadlock inconclusive: no trial reached it");
  }

  @Test
  void assertHeldAbortsForWaivedFinding() {
    var known = new Baseline.Entry("MyPool", "stranded/execute+shutdown", "reported", null);
    var assertions =
        new RuleAssertions(
            new Baseline(1, List.of(known)).applyTo(ResultFixtures.createAuditResults()),
            outputDirectory);

    assertThatThrownBy(() -> assertions.assertHeld(ResultFixtures.RULE))
        .isInstanceOf(TestAbortedException.class)
        .hasMessageContaining("waived by the baseline");
  }

  @Test
  void assertHeldFailsOnEngineFailure() {
    var failure = new RunMetadata.EngineFailure(Engine.JCSTRESS, "MyPool", "the JVM exited", null);
    RunMetadata run =
        ResultFixtures.createMetadata(RunMetadata.AUDIT, List.of(), true, List.of(failure));
    var assertions =
        new RuleAssertions(
            Results.of(run, ResultFixtures.createAuditResults().checks(), List.of(), List.of()),
            outputDirectory);

    assertThatThrownBy(() -> assertions.assertHeld("task-runs-once"))
        .isInstanceOf(AssertionFailedError.class)
        .hasMessageContaining("the JVM exited");
  }

  @Test
  void applyOverridesPrefersPropertiesAndRejectsInvalidValue() {
    var inCode = new SearchOptions(Duration.ofSeconds(20), 1);
    var properties = new Properties();
    assertThat(inCode.applyOverrides(properties)).isEqualTo(inCode);

    properties.putAll(Map.of("poolcheck.budget", "5m", "poolcheck.seed", "-7"));
    assertThat(inCode.applyOverrides(properties))
        .isEqualTo(new SearchOptions(Duration.ofMinutes(5), -7));

    properties.put("poolcheck.seed", "seven");
    assertThatThrownBy(() -> inCode.applyOverrides(properties))
        .hasMessageContainingAll("poolcheck.seed", "seven");
  }
}
