package dev.poolcheck.audit.search;

import dev.poolcheck.audit.explore.ExplorationStatistics;
import dev.poolcheck.audit.explore.ExplorerClient;
import dev.poolcheck.audit.explore.SearchQuery;
import dev.poolcheck.audit.jdk.JdkBug;
import dev.poolcheck.audit.subject.ResolvedSubject;
import dev.poolcheck.contract.operation.Shutdown;
import dev.poolcheck.contract.search.BugSignature;
import dev.poolcheck.explorer.trace.SubjectMethod;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Decides whether a violation is a known bug that the subject inherits from the JDK. */
final class JdkBugClassifier {
  private static final int MIN_TRIAL_COUNT = 1500;
  private static final int MAX_TRIAL_COUNT = 10_000;

  /** The same race can be this many times rarer behind another queue. */
  private static final int RARITY_MARGIN = 100;

  private JdkBugClassifier() {}

  /** Returns the bugs whose trigger is in {@code signature} and whose submission method ran. */
  static List<JdkBug> findCandidates(BugSignature signature, Set<SubjectMethod> subjectMethods) {
    return Arrays.stream(JdkBug.values())
        .filter(bug -> signature.features().containsAll(Shutdown.ORDERLY.getSignatureFeatures()))
        .filter(bug -> subjectMethods.contains(bug.getSubmissionMethod()))
        .toList();
  }

  /**
   * Returns the first candidate whose JDK pool alone shows the same symptom in the same scenario.
   * An empty result is meaningless if the deadline of {@code explorer} has passed.
   */
  static Optional<JdkBug> findReproducingBug(
      ExplorerClient explorer, ShrinkSession session, List<JdkBug> candidates)
      throws InterruptedException {
    FailingScenario failure = session.getSmallestFailure();
    long trialsPerFailure =
        failure.statistics().getTrialCount() / failure.statistics().getFailedTrialCount();
    long trialCount =
        Math.max(MIN_TRIAL_COUNT, Math.min(MAX_TRIAL_COUNT, RARITY_MARGIN * trialsPerFailure));
    var query =
        new SearchQuery(
            failure.scenario().toText(),
            Set.of(failure.symptom().rule()),
            failure.symptom().name());
    for (JdkBug bug : candidates) {
      var reference =
          ResolvedSubject.ofBuiltIn(bug.getPoolName(), bug.getReferenceSubject().getName());
      var statistics = new ExplorationStatistics();
      explorer.withSubject(reference).runMoreTrials(statistics, query, trialCount, 1);
      session.addWork(statistics.getWork());
      if (statistics.getFailedTrialCount() > 0) {
        return Optional.of(bug);
      }
    }
    return Optional.empty();
  }
}
