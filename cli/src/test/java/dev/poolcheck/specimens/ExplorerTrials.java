package dev.poolcheck.specimens;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcheck.Subject;
import dev.poolcheck.contract.history.History;
import dev.poolcheck.contract.history.SubjectCapabilities;
import dev.poolcheck.contract.rules.HistoryVerifier;
import dev.poolcheck.contract.run.ScenarioInterpreter;
import dev.poolcheck.contract.scenario.Scenario;
import dev.poolcheck.contract.search.CapabilityDetector;
import dev.poolcheck.explorer.Explorer;
import dev.poolcheck.explorer.Outcome;
import java.util.concurrent.atomic.AtomicReference;

/** Runs trials under the explorer in the test's own JVM. */
final class ExplorerTrials {
  private ExplorerTrials() {}

  static SubjectCapabilities detectCapabilities(Subject subject) {
    return CapabilityDetector.detectCapabilities(probe -> runTrial(subject, probe));
  }

  static History runTrial(Subject subject, Scenario scenario) {
    return runTrial(subject, scenario, 0);
  }

  /** Rethrows what the interpreter throws. */
  static History runTrial(Subject subject, Scenario scenario, long seed) {
    var history = new AtomicReference<History>();
    Outcome outcome =
        Explorer.attach("dev.poolcheck.pool.", "dev.poolcheck.flaws.", "dev.poolcheck.specimens.")
            .run(
                seed,
                stage ->
                    history.set(
                        ScenarioInterpreter.runScenario(
                            subject,
                            scenario,
                            stage,
                            HistoryVerifier::hasViolationAtLastSnapshot)));
    if (outcome.thrown() instanceof RuntimeException thrown) {
      throw thrown;
    }
    assertThat(outcome.status()).as(outcome.reason()).isEqualTo(Outcome.Status.COMPLETED);
    return history.get();
  }
}
