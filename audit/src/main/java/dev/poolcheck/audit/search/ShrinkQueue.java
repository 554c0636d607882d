package dev.poolcheck.audit.search;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.poolcheck.audit.dedup.BugKey;
import dev.poolcheck.audit.explore.ExplorationStatistics;
import dev.poolcheck.audit.explore.Symptom;
import dev.poolcheck.audit.search.FailingScenario.Source;
import dev.poolcheck.contract.scenario.Scenario;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The violations that wait to be shrunk. One bug fails in endless scenarios, and only shrinking can
 * tell it from a second bug with the same symptom. So shrinking gets a share of the work, which is
 * counted in scheduler steps, and a violation that a finding covers gets a small one.
 *
 * <p>A thread that polls a failure owns its symptom until it calls {@link #complete}.
 */
final class ShrinkQueue {
  /** The work that may go to optional failures that give no finding, per unit of search. */
  private static final double OPTIONAL_WORK_SHARE = 0.15;

  private static final int MAX_OPTIONAL_COUNT = 32;

  /** The most urgent first. */
  enum Priority {
    /** It is saved as an unshrunk finding. */
    UNSHRUNK_FINDING,
    /** It is from the required suite, and only a JDK bug covers it: it may be the subject's own. */
    COVERED_BY_INHERITED,
    /** It may be a second bug that the first one masks in every execution. */
    MASKED,
    /** A finding covers it, but it is from the required suite, so a pass must rule it out. */
    REQUIRED,
    OPTIONAL
  }

  private record Attempt(Symptom symptom, Scenario scenario) {}

  private final FindingStore findings;

  /** The newest first. */
  @GuardedBy("this")
  private final List<FailingScenario> pending = new ArrayList<>();

  @GuardedBy("this")
  private final Set<Attempt> attempts = new HashSet<>();

  @GuardedBy("this")
  private final Set<String> attemptedSymptoms = new HashSet<>();

  @GuardedBy("this")
  private final Set<String> claimedSymptoms = new HashSet<>();

  @GuardedBy("this")
  private long searchWork;

  @GuardedBy("this")
  private long shrinkWork;

  @GuardedBy("this")
  private long wastedWork;

  ShrinkQueue(FindingStore findings) {
    this.findings = findings;
  }

  synchronized void addSearchWork(long work) {
    searchWork += work;
  }

  synchronized void add(FailingScenario failure) {
    boolean isKnown =
        attempts.contains(new Attempt(failure.symptom(), failure.scenario()))
            || pending.stream().anyMatch(other -> isRedundant(failure, other));
    if (!isKnown) {
      requeue(failure);
    }
  }

  /** Adds a failure whose shrinking was cut short. */
  synchronized void requeue(FailingScenario failure) {
    pending.add(0, failure);
    pending.removeAll(
        pending.stream()
            .filter(each -> getPriority(each) == Priority.OPTIONAL)
            .skip(MAX_OPTIONAL_COUNT)
            .toList());
  }

  /**
   * Takes the most urgent failure that the shares of work allow during the search.
   *
   * @param lowestUrgent the lowest priority that gets as much work as the search itself
   */
  synchronized Optional<FailingScenario> pollWithinShare(Priority lowestUrgent) {
    if (shrinkWork > searchWork) {
      return Optional.empty();
    }
    return poll(wastedWork <= OPTIONAL_WORK_SHARE * searchWork ? Priority.OPTIONAL : lowestUrgent);
  }

  /** Takes the most urgent failure whose priority is {@code lowest} or above. */
  synchronized Optional<FailingScenario> poll(Priority lowest) {
    pending.removeIf(this::isExplainedMaskedSymptom);
    Optional<FailingScenario> next =
        pending.stream()
            .filter(failure -> getPriority(failure).compareTo(lowest) <= 0)
            .filter(this::isClaimable)
            .min(
                Comparator.comparing(this::getPriority)
                    .thenComparingLong(ShrinkQueue::estimateCost));
    if (next.isPresent()) {
      FailingScenario failure = next.get();
      pending.remove(failure);
      attempts.add(new Attempt(failure.symptom(), failure.scenario()));
      claimedSymptoms.add(failure.symptom().name());
    }
    return next;
  }

  boolean hasPending(Priority lowest) {
    return countPending(lowest) > 0;
  }

  /** Returns the number of waiting failures whose priority is {@code lowest} or above. */
  synchronized int countPending(Priority lowest) {
    pending.removeIf(this::isExplainedMaskedSymptom);
    return (int)
        pending.stream().filter(failure -> getPriority(failure).compareTo(lowest) <= 0).count();
  }

  synchronized void complete(FailingScenario failure, long work, boolean gaveFinding) {
    claimedSymptoms.remove(failure.symptom().name());
    if (!pending.contains(failure)) {
      attemptedSymptoms.add(failure.symptom().name());
    }
    shrinkWork += work;
    wastedWork += gaveFinding ? 0 : work;
  }

  /** A masked symptom waits for every other failure in progress, which may yet explain it. */
  private synchronized boolean isClaimable(FailingScenario failure) {
    return failure.source() == Source.MASKED
        ? claimedSymptoms.isEmpty()
        : !claimedSymptoms.contains(failure.symptom().name());
  }

  private Priority getPriority(FailingScenario failure) {
    if (failure.source() == Source.MASKED) {
      return Priority.MASKED;
    }
    BugKey key = failure.getKey(BugKey.Precision.UNSHRUNK);
    if (findings.hasFinding(key)) {
      return Priority.UNSHRUNK_FINDING;
    }
    if (failure.source() != Source.REQUIRED_SUITE) {
      return Priority.OPTIONAL;
    }
    List<BugKey> covering =
        findings.getShrunkKeys().stream().filter(known -> known.covers(key)).toList();
    return !covering.isEmpty() && covering.stream().allMatch(BugKey::isInherited)
        ? Priority.COVERED_BY_INHERITED
        : Priority.REQUIRED;
  }

  /** A frequent violation is cheap to shrink. Those of the later search stay newest first. */
  private static long estimateCost(FailingScenario failure) {
    ExplorationStatistics statistics = failure.statistics();
    return failure.source() == Source.REQUIRED_SUITE
        ? statistics.getTrialCount() / Math.max(1, statistics.getPrimaryCount(failure.symptom()))
        : 0;
  }

  private static boolean isRedundant(FailingScenario failure, FailingScenario queued) {
    if (failure.source() != queued.source() || !failure.symptom().equals(queued.symptom())) {
      return false;
    }
    return failure.source() == Source.MASKED
        ? queued
            .getKey(BugKey.Precision.UNSHRUNK)
            .signature()
            .equals(failure.getKey(BugKey.Precision.UNSHRUNK).signature())
        : failure.scenario().equals(queued.scenario());
  }

  /**
   * A masked symptom gets one search. It gets none if a finding violates its rule too, or if its
   * scenario has the trigger of a known bug: it is then most likely an effect of that bug.
   */
  private synchronized boolean isExplainedMaskedSymptom(FailingScenario failure) {
    if (failure.source() != Source.MASKED) {
      return false;
    }
    Set<String> features = failure.symptom().toSignature(failure.scenario()).features();
    return attemptedSymptoms.contains(failure.symptom().name())
        || findings.getFindings().stream()
            .filter(finding -> !finding.hasProvisionalSignature())
            .anyMatch(finding -> finding.violates(failure.symptom().rule()))
        || findings.getShrunkKeys().stream()
            .anyMatch(key -> key.signature().isTriggeredBy(features));
  }
}
