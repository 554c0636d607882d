package dev.poolcheck.lincheck;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ThreadNamesTest {
  @Test
  void repairedFactoryGeneratesUniqueNames() {
    String repaired = "pool.pill.NumberedThreadFactory:PILL-19";
    Outcome result = runLincheck(repaired, 1);

    assertThat(result.history()).isEmpty();
    assertThat(result.violated()).isFalse();
    assertThat(runLincheck(repaired, 2).invocations()).isGreaterThan(result.invocations());
  }

  @ParameterizedTest
  @ValueSource(strings = {"flaws.pill19", "flaws.published.pill"})
  void nonAtomicCounterGeneratesDuplicateName(String packageName) {
    Outcome result = runLincheck(packageName + ".NumberedThreadFactory", 1);

    assertThat(result.violated()).isTrue();
    assertThat(result.history()).contains("newThread(): pill-pool-0 again");
  }

  private static Outcome runLincheck(String name, int depth) {
    return ModelChecker.run(ModelChecks.getByName("thread-names:" + name), depth);
  }
}
