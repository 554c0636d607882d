package dev.poolcheck.lincheck;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PoolLifecycleTest {
  /** Intentionally unsatisfiable, so that Lincheck prints a trace of every instrumented step. */
  public static class AlwaysRejectSpecification {
    public SubmitResult submit() {
      return SubmitResult.REJECTED;
    }

    public void shutdown() {}
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "repaired.CountingSubject",
        "repaired.PillSubject",
        "repaired.WorkerPoolSubject",
        "published.pill.PublishedPillSubject"
      })
  void lifecycleIsLinearizable(String subject) {
    Outcome result = runLincheck(subject);

    assertThat(result.history()).isEmpty();
    assertThat(result.violated()).isFalse();
    assertThat(result.invocations()).isGreaterThan(100);
  }

  @ParameterizedTest
  @ValueSource(strings = {"cnt07.CountingSubject", "published.counting.PublishedCountingSubject"})
  void acceptingTaskAfterShutdownIsViolation(String subject) {
    Outcome result = runLincheck(subject);

    assertThat(result.violated()).isTrue();
    assertThat(result.history()).contains("isShutdown(): true", "submit(): ACCEPTED");
  }

  /** Code that Lincheck did not instrument would run as one step, and pass for that reason. */
  @ParameterizedTest
  @CsvSource({
    "repaired.CountingSubject, CountingPool PendingTasks",
    "repaired.PillSubject, PillPool PillQueue",
    "repaired.WorkerPoolSubject, TaskDispatcher ControlWord WorkerLauncher WorkerRegistry"
  })
  void detailedTraceIncludesPoolClasses(String subject, String classes) {
    ModelCheck original = getCase(subject);
    LincheckSpec failingSpec =
        new LincheckSpec(
            "none",
            true,
            LifecycleOperations.class,
            AlwaysRejectSpecification.class,
            List.of(FixedScenario.of("submit submit shutdown")),
            0);

    Outcome result =
        ModelChecker.run(
            new ModelCheck(
                failingSpec,
                subject,
                original.getVariantKind(),
                original.getFlawId(),
                original.getInstanceFactory()),
            1);

    assertThat(classes.split(" ", -1))
        .allSatisfy(name -> assertThat(result.detailedTrace()).contains("(" + name + ".java:"));
  }

  private static Outcome runLincheck(String subject) {
    return ModelChecker.run(getCase(subject), 1);
  }

  private static ModelCheck getCase(String subject) {
    return ModelChecks.getByName("lifecycle-linearizable:flaws." + subject);
  }
}
