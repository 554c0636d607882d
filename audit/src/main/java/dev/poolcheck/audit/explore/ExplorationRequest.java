package dev.poolcheck.audit.explore;

import dev.poolcheck.audit.fork.ForkRequest;
import dev.poolcheck.audit.run.Deadline;
import dev.poolcheck.contract.history.History;
import dev.poolcheck.contract.history.ThreadSnapshot;
import dev.poolcheck.contract.load.SubjectSpec;
import dev.poolcheck.contract.rules.HistoryVerifier;
import dev.poolcheck.contract.rules.VerificationResult;
import dev.poolcheck.contract.rules.Violation;
import dev.poolcheck.contract.scenario.Scenario;
import dev.poolcheck.explorer.Explorer;
import dev.poolcheck.explorer.Outcome;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;

/**
 * Runs up to {@code maxTrialCount} schedules, starting at {@code firstScheduleIndex}. It returns
 * after about {@code TIME_SLICE}, so that the parent can distinguish a slow subject from a hung
 * one.
 */
record ExplorationRequest(
    SubjectSpec subject,
    SearchQuery query,
    long firstScheduleIndex,
    long maxTrialCount,
    long maxFailureCount)
    implements ForkRequest<ExplorationStatistics> {
  private static final Duration TIME_SLICE = Duration.ofSeconds(1);

  @Override
  public ExplorationStatistics execute() {
    Scenario scenario = Scenario.parse(query.scenario());
    Deadline slice = Deadline.after(TIME_SLICE);
    var statistics = new ExplorationStatistics();
    try {
      var body = new ScenarioBody(subject, scenario);
      Outcome outcome;
      do {
        long seed =
            new SplittableRandom(firstScheduleIndex + statistics.getTrialCount()).nextLong();
        outcome = Explorer.installed().run(seed, body);
        History history = body.getHistory(outcome);
        VerificationResult verification = HistoryVerifier.verifyHistory(history);
        List<Violation> violations = query.selectViolations(verification);
        if (violations.isEmpty()) {
          Optional<Violation> unqueried =
              verification.violations().stream()
                  .filter(each -> query.rules().contains(each.rule()))
                  .findFirst();
          if (unqueried.isPresent()) {
            statistics.addUnqueriedSymptom(Symptom.of(unqueried.get()));
          } else {
            requireConclusive(history);
          }
        }
        statistics.addTrial(seed, outcome, verification, violations, hashTaskOutcomes(history));
      } while (outcome.jvmUsable()
          && statistics.getTrialCount() < maxTrialCount
          && statistics.getFailedTrialCount() < maxFailureCount
          && !slice.hasPassed());
    } catch (ScenarioBody.TrialException e) {
      statistics.setError(e.getError());
    }
    return statistics;
  }

  /**
   * A truncated wait for quiescence left a suspected violation undecided, which must not count as a
   * pass. A truncated idle period does not: the wait for quiescence that follows decides it.
   */
  private static void requireConclusive(History history) {
    boolean isUndecided =
        history.getSnapshots().stream()
            .anyMatch(
                snapshot ->
                    snapshot.truncated()
                        && snapshot.phase() != ThreadSnapshot.Phase.AFTER_KEEP_ALIVE);
    if (isUndecided) {
      throw new ScenarioBody.TrialException(
          TrialError.Kind.UNCONTROLLED,
          "The pool's timeouts are too frequent for the virtual clock to deliver them all");
    }
  }

  private static int hashTaskOutcomes(History history) {
    return history.summarizeTasks().hashCode();
  }
}
