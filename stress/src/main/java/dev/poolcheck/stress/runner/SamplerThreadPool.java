package dev.poolcheck.stress.runner;

import static java.util.Comparator.comparing;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import org.jspecify.annotations.Nullable;

/**
 * Runs trials of different jobs concurrently, because a trial spends most of its time asleep.
 *
 * <p>Each worker repeatedly claims the eligible job that is first in {@link
 * SamplingQuota#PRIORITY_ORDER}, takes one sample, releases the job and enqueues the outcome. The
 * jcstress actor is the only consumer.
 *
 * <p>A job is either in {@code idleJobs} or owned by exactly one worker, so a subject's static
 * state and threads serve one trial at a time. The monitor guards {@code idleJobs}, and its release
 * and acquisition publish a {@link JobSampler}'s state to the next owner. It is never held during a
 * trial or a blocking queue operation.
 *
 * <p>A worker exits when no idle job is eligible. No owned job is left without a worker, because
 * its owner claims again after releasing it. A worker's last element in {@code outcomes} is an
 * empty sentinel, so the consumer has all outcomes once it has taken one sentinel per worker. A
 * worker that fails sets {@code workerFailure} before it enqueues its sentinel.
 */
final class SamplerThreadPool {
  private static final int THREADS_PER_CPU = 4;
  private static final int MAX_THREAD_COUNT = 32;

  private final long startNanos = System.nanoTime();
  private final Duration budget;

  @GuardedBy("this")
  private final List<JobSampler> idleJobs;

  private final BlockingQueue<Optional<SampleOutcome>> outcomes =
      new ArrayBlockingQueue<>(MAX_THREAD_COUNT);

  /** The number of sentinels not yet taken. Confined to the consumer after {@link #start}. */
  private int liveThreadCount;

  private volatile @Nullable Throwable workerFailure;

  private SamplerThreadPool(List<JobSampler> jobs, Duration budget) {
    this.idleJobs = new ArrayList<>(jobs);
    this.budget = budget;
  }

  static SamplerThreadPool start(List<JobSampler> jobs, Duration budget) {
    SamplerThreadPool pool = new SamplerThreadPool(jobs, budget);
    int maxThreadCount =
        Math.min(MAX_THREAD_COUNT, THREADS_PER_CPU * Runtime.getRuntime().availableProcessors());
    pool.liveThreadCount = Math.min(jobs.size(), maxThreadCount);
    for (int i = 0; i < pool.liveThreadCount; i++) {
      new Thread(pool::runWorker, "poolcheck-sampler-" + i).start();
    }
    return pool;
  }

  /**
   * Blocks for the next outcome, or returns empty once every job is done. Calls must not overlap.
   */
  Optional<SampleOutcome> takeOutcome() throws InterruptedException {
    while (liveThreadCount > 0) {
      Optional<SampleOutcome> sample = outcomes.take();
      if (workerFailure != null) {
        throw new IllegalStateException("a sampler thread failed: " + workerFailure, workerFailure);
      }
      if (sample.isPresent()) {
        return sample;
      }
      liveThreadCount--;
    }
    return Optional.empty();
  }

  private void runWorker() {
    try {
      try {
        sampleUntilNoJobIsEligible();
      } catch (RuntimeException | Error e) {
        workerFailure = e;
      }
      outcomes.put(Optional.empty());
    } catch (InterruptedException e) {
      workerFailure = e;
      outcomes.offer(Optional.empty());
    }
  }

  private void sampleUntilNoJobIsEligible() throws InterruptedException {
    for (Optional<JobSampler> job = claimJob(); job.isPresent(); job = claimJob()) {
      Optional<SampleOutcome> sample = job.get().takeSample();
      releaseJob(job.get());
      if (sample.isPresent()) {
        outcomes.put(sample);
      }
    }
  }

  /** Removes and returns the eligible idle job with the highest priority, if there is one. */
  private synchronized Optional<JobSampler> claimJob() {
    Duration elapsed = Duration.ofNanos(System.nanoTime() - startNanos);
    Optional<JobSampler> job =
        idleJobs.stream()
            .filter(
                candidate ->
                    candidate.canTakeSample()
                        && candidate.getQuota().needsMoreSamples(elapsed, budget))
            .min(comparing(JobSampler::getQuota, SamplingQuota.PRIORITY_ORDER));
    job.ifPresent(idleJobs::remove);
    return job;
  }

  private synchronized void releaseJob(JobSampler job) {
    idleJobs.add(job);
  }
}
