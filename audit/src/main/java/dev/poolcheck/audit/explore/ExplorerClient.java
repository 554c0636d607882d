package dev.poolcheck.audit.explore;

import dev.poolcheck.audit.fork.ForkRequest;
import dev.poolcheck.audit.fork.ForkedJvmClient;
import dev.poolcheck.audit.fork.ForkedJvmException;
import dev.poolcheck.audit.results.Counterexample;
import dev.poolcheck.audit.results.Diagnosis;
import dev.poolcheck.audit.run.Deadline;
import dev.poolcheck.audit.subject.ResolvedSubject;
import dev.poolcheck.contract.history.SubjectCapabilities;
import dev.poolcheck.contract.rules.Violation;
import dev.poolcheck.contract.scenario.Scenario;
import dev.poolcheck.explorer.Explorer;
import dev.poolcheck.explorer.strategy.Schedule;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;

/**
 * Runs one subject under the explorer in a forked JVM, whose death becomes a {@link TrialError}.
 */
public record ExplorerClient(
    ForkedJvmClient jvmClient, ResolvedSubject subject, long seed, Deadline deadline) {
  /** Longer than the explorer's own watchdog, which can say where a thread is stuck. */
  private static final Duration REQUEST_TIMEOUT = Duration.ofSeconds(60);

  /** How long after the deadline a forked JVM may still answer. */
  private static final Duration DEADLINE_GRACE_PERIOD = Duration.ofSeconds(20);

  /**
   * The violations among which the shortest trace is selected, and the trial limit to find them.
   */
  private static final int TRACE_CANDIDATE_COUNT = 16;

  private static final int TRACE_CANDIDATE_TRIAL_COUNT = 200;
  private static final int MAX_RETRACE_TRIAL_COUNT = 20_000;

  /** The flags of a forked JVM that runs the explorer, followed by the subject's own. */
  public static List<String> createJvmFlags(List<String> subjectFlags, Path tempDirectory)
      throws IOException {
    List<String> flags =
        new ArrayList<>(
            Explorer.jvmArguments(
                tempDirectory,
                "dev.poolcheck.pool.",
                "dev.poolcheck.flaws.",
                "dev.poolcheck.audit.canary.pools."));
    // A JVM rejects two collectors, so ours yields to the subject's.
    if (subjectFlags.stream().noneMatch(flag -> flag.matches("-XX:\\+Use\\w+GC"))) {
      flags.add("-XX:+UseSerialGC");
    }
    flags.addAll(subjectFlags);
    return flags;
  }

  /** Removes the flags that contain a path in {@code tempDirectory}. */
  public static List<String> removeTempPaths(List<String> flags, Path tempDirectory) {
    return flags.stream().filter(flag -> !flag.contains(tempDirectory.toString())).toList();
  }

  /** Returns the error message for an empty result of {@link #findShortestTrace}. */
  public static String describeUntraceable(Symptom symptom) {
    return "it violated %s (%s), but not when the same schedule was traced; does it keep static state?"
        .formatted(symptom.rule(), symptom.name());
  }

  public ExplorerClient withDeadline(Deadline otherDeadline) {
    return new ExplorerClient(jvmClient, subject, seed, otherDeadline);
  }

  public ExplorerClient withSubject(ResolvedSubject other) {
    return new ExplorerClient(jvmClient, other, seed, deadline);
  }

  /** Returns a client that samples different schedules for each {@code salt}. */
  public ExplorerClient withSeedSalt(long salt) {
    // Mixed first, or the next seed would repeat this one's schedules under the next salt.
    long mixed = new SplittableRandom(seed).nextLong();
    return new ExplorerClient(
        jvmClient, subject, new SplittableRandom(mixed + salt).nextLong(), deadline);
  }

  public RequestResult<SubjectCapabilities> detectCapabilities() throws InterruptedException {
    return sendRequest(new CapabilityRequest(subject.spec()));
  }

  public ExplorationStatistics runTrials(SearchQuery query, long trialCount)
      throws InterruptedException {
    var statistics = new ExplorationStatistics();
    runMoreTrials(statistics, query, trialCount, Long.MAX_VALUE);
    return statistics;
  }

  /**
   * Adds trials until {@code statistics} has {@code trialCount} trials, {@code maxFailureCount}
   * failures or an error, or the deadline passes. The schedules do not depend on the time slices.
   */
  public void runMoreTrials(
      ExplorationStatistics statistics, SearchQuery query, long trialCount, long maxFailureCount)
      throws InterruptedException {
    long origin = new SplittableRandom(seed ^ query.scenario().hashCode()).nextLong();
    while (statistics.getTrialCount() < trialCount
        && statistics.getFailedTrialCount() < maxFailureCount
        && statistics.getError().isEmpty()
        && !deadline.hasPassed()) {
      var request =
          new ExplorationRequest(
              subject.spec(),
              query,
              origin + statistics.getTrialCount(),
              trialCount - statistics.getTrialCount(),
              maxFailureCount - statistics.getFailedTrialCount());
      try {
        statistics.addAll(jvmClient.sendRequest(request, getRequestTimeout()));
      } catch (ForkedJvmException e) {
        statistics.setError(new TrialError(TrialError.Kind.FAILED, e.getDescription()));
      }
    }
  }

  /**
   * The shortest interleaving among a few that show the symptom. The further trials that this takes
   * are added to {@code statistics}. Empty if no failing schedule fails again when it is traced.
   */
  public Optional<TraceResult> findShortestTrace(
      ExplorationStatistics statistics, SearchQuery query, Symptom symptom)
      throws InterruptedException {
    runMoreTrials(
        statistics,
        query,
        statistics.getTrialCount() + TRACE_CANDIDATE_TRIAL_COUNT,
        TRACE_CANDIDATE_COUNT);
    Optional<TraceResult> shortest = selectShortestTrace(statistics, query, symptom);
    if (shortest.isPresent()) {
      return shortest;
    }
    // A JVM's first trials take extra steps, so their seeds give other schedules once it is warm.
    var warmStatistics = new ExplorationStatistics();
    withSeedSalt(statistics.getTrialCount())
        .runMoreTrials(
            warmStatistics,
            query,
            Math.min(MAX_RETRACE_TRIAL_COUNT, 20 * statistics.getTrialCount()),
            TRACE_CANDIDATE_COUNT);
    statistics.addAll(warmStatistics);
    return selectShortestTrace(warmStatistics, query, symptom);
  }

  /**
   * Traces the violating schedules of {@code statistics} until one shows {@code symptom} again, and
   * runs no others. If none does, the result has the first violation's message and no trace.
   */
  public TraceResult traceFirstViolation(
      ExplorationStatistics statistics, Scenario scenario, Symptom symptom)
      throws InterruptedException {
    for (long violatingSeed : statistics.getViolatingSeeds(symptom)) {
      TraceResult traced =
          traceSeed(scenario.toText(), symptom, violatingSeed).getValue().orElse(null);
      if (traced != null && traced.diagnosis() != null) {
        return traced;
      }
    }
    Violation violation = statistics.getFirstViolation(symptom);
    return new TraceResult(
        Counterexample.ofSeed(scenario.toText(), statistics.getViolatingSeeds(symptom).get(0)),
        new Diagnosis(
            symptom.name(),
            violation.message(),
            symptom.toSignature(scenario).toText(),
            List.of(),
            List.of(),
            null,
            violation.basis().getId()),
        Set.of(),
        null);
  }

  private Optional<TraceResult> selectShortestTrace(
      ExplorationStatistics statistics, SearchQuery query, Symptom symptom)
      throws InterruptedException {
    List<TraceResult> shown = new ArrayList<>();
    for (long violatingSeed : statistics.getViolatingSeeds(symptom)) {
      traceSeed(query.scenario(), symptom, violatingSeed)
          .getValue()
          .filter(traced -> traced.diagnosis() != null)
          .ifPresent(shown::add);
    }
    return shown.stream()
        .min(
            Comparator.comparingInt(
                    (TraceResult traced) -> traced.counterexample().interleaving().size())
                .thenComparingInt(traced -> traced.counterexample().trace().size()));
  }

  public RequestResult<TraceResult> traceSeed(String scenario, Symptom symptom, long executionSeed)
      throws InterruptedException {
    return sendRequest(
        new TraceRequest(
            subject.spec(), subject.getSourceTexts(), scenario, symptom, executionSeed, null));
  }

  /** Traces an execution that follows {@code schedule} up to its first divergence. */
  public RequestResult<TraceResult> replaySchedule(
      String scenario, Symptom symptom, long executionSeed, Schedule schedule)
      throws InterruptedException {
    return sendRequest(
        new TraceRequest(
            subject.spec(),
            subject.getSourceTexts(),
            scenario,
            symptom,
            executionSeed,
            schedule.toText()));
  }

  private <T extends Serializable> RequestResult<T> sendRequest(
      ForkRequest<RequestResult<T>> request) throws InterruptedException {
    try {
      return jvmClient.sendRequest(request, getRequestTimeout());
    } catch (ForkedJvmException e) {
      return new RequestResult.Failure<>(
          new TrialError(TrialError.Kind.FAILED, e.getDescription()));
    }
  }

  private Duration getRequestTimeout() {
    return Collections.min(
        List.of(REQUEST_TIMEOUT, deadline.getRemainingTime().plus(DEADLINE_GRACE_PERIOD)));
  }
}
