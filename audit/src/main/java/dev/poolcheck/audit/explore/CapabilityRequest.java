package dev.poolcheck.audit.explore;

import dev.poolcheck.audit.fork.ForkRequest;
import dev.poolcheck.contract.history.History;
import dev.poolcheck.contract.history.SubjectCapabilities;
import dev.poolcheck.contract.load.SubjectSpec;
import dev.poolcheck.contract.run.PoolCreationException;
import dev.poolcheck.contract.run.UnsupportedSettingsException;
import dev.poolcheck.contract.scenario.Scenario;
import dev.poolcheck.contract.search.CapabilityDetector;
import dev.poolcheck.explorer.Explorer;
import dev.poolcheck.explorer.Outcome;

/** Detects which settings a subject reads and which operations it does not support. */
record CapabilityRequest(SubjectSpec subject)
    implements ForkRequest<RequestResult<SubjectCapabilities>> {
  @Override
  public RequestResult<SubjectCapabilities> execute() {
    try {
      return RequestResult.from(() -> CapabilityDetector.detectCapabilities(this::runProbe));
    } catch (UnsupportedSettingsException | PoolCreationException e) {
      return new RequestResult.Failure<>(
          new TrialError(TrialError.Kind.INVALID_SUBJECT, String.valueOf(e.getMessage())));
    }
  }

  private History runProbe(Scenario scenario) {
    var body = new ScenarioBody(subject, scenario);
    Outcome outcome = Explorer.installed().run(0, body);
    if (outcome.thrown() instanceof UnsupportedSettingsException unsupported) {
      throw unsupported;
    }
    if (outcome.thrown() instanceof PoolCreationException failure) {
      throw failure;
    }
    return body.getHistory(outcome);
  }
}
