package dev.poolcheck.stress.runner;

import dev.poolcheck.stress.Launch;
import dev.poolcheck.stress.engine.JCStressProcess;
import dev.poolcheck.stress.engine.OutcomeCounts;
import dev.poolcheck.stress.engine.SerializedFiles;
import dev.poolcheck.stress.engine.TerminationMode;
import java.io.IOException;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;

/** Samples scenarios on real threads, all in one jcstress launch. */
public final class ScenarioRunner {
  private static final String TEST_NAME = AnyScenario.class.getName();
  private static final long POLL_INTERVAL_MILLIS = 2_000;

  /**
   * Receives violations during a run. A later one with the same job, rule and symptom is better.
   */
  public interface Watcher {
    void onViolation(ViolationSample violation) throws IOException;
  }

  private ScenarioRunner() {}

  /**
   * Returns one result for each job, in the same order. The jobs share a JVM, so a subject that
   * terminates it fails them all.
   */
  public static List<JobResult> run(List<Job> jobs, Launch launch) throws InterruptedException {
    return run(
        jobs, launch, new JobFileStore(SerializedFiles.createDirectory(launch.tempDirectory())));
  }

  /**
   * Like {@link #run(List, Launch)}, and passes each violation to {@code watcher} soon after it
   * occurs, even if the forked JVM dies.
   */
  public static List<JobResult> run(List<Job> jobs, Launch launch, Watcher watcher)
      throws IOException, InterruptedException {
    var fileStore = new JobFileStore(SerializedFiles.createDirectory(launch.tempDirectory()));
    var resultsFuture = new FutureTask<>(() -> run(jobs, launch, fileStore));
    var runnerThread = new Thread(resultsFuture, "poolcheck-jcstress");
    runnerThread.start();
    try {
      Set<ViolationSample> reportedViolations = new HashSet<>();
      for (boolean isLastPoll = false; !isLastPoll; ) {
        runnerThread.join(POLL_INTERVAL_MILLIS);
        isLastPoll = !runnerThread.isAlive();
        for (ViolationSample violation : fileStore.readAllViolations()) {
          if (reportedViolations.add(violation)) {
            watcher.onViolation(violation);
          }
        }
      }
      return resultsFuture.get();
    } catch (ExecutionException e) {
      throw new IllegalStateException(e.getCause());
    } finally {
      runnerThread.interrupt();
      runnerThread.join();
    }
  }

  private static List<JobResult> run(List<Job> jobs, Launch launch, JobFileStore fileStore)
      throws InterruptedException {
    if (jobs.isEmpty()) {
      return List.of();
    }
    fileStore.writeJobs(jobs);
    OutcomeCounts counts =
        Objects.requireNonNull(
            JCStressProcess.run(
                    List.of(TEST_NAME), TerminationMode.BY_TEST, launch, fileStore.directory())
                .get(TEST_NAME));
    if (counts.failure() != null) {
      return Collections.nCopies(jobs.size(), new JobResult.Failed(counts.failure()));
    }
    List<SampleAggregator> aggregators =
        jobs.stream().map(job -> new SampleAggregator(fileStore::readViolation)).toList();
    counts
        .countByOutcome()
        .forEach(
            (outcome, sampleCount) ->
                SampleOutcome.parse(outcome)
                    .ifPresent(
                        sample ->
                            aggregators.get(sample.jobIndex()).addOutcome(sample, sampleCount)));
    return IntStream.range(0, jobs.size())
        .mapToObj(
            jobIndex -> aggregators.get(jobIndex).createResult(fileStore.readDiagnostics(jobIndex)))
        .toList();
  }
}
