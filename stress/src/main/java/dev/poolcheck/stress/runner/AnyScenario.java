package dev.poolcheck.stress.runner;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.poolcheck.stress.engine.ForkContext;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/**
 * The jcstress test that runs {@link ScenarioRunner}'s jobs. Each jcstress sample is one trial of
 * one job. A trial's clients are ordinary threads, not jcstress actors, because they may outnumber
 * the CPUs and may block forever.
 */
@JCStressTest
@Outcome(id = "HELD .*", expect = ACCEPTABLE, desc = "The trial violated no rule.")
@Outcome(id = "VIOLATED .*", expect = FORBIDDEN, desc = "The trial violated a rule.")
@Outcome(id = "UNDECIDED .*", expect = ACCEPTABLE, desc = "Quiescence was not confirmed.")
@Outcome(id = AnyScenario.NO_TRIAL, expect = ACCEPTABLE, desc = "Every job is done.")
@State
public class AnyScenario {
  static final String NO_TRIAL = "no trial";

  private static final ForkContext FORK = ForkContext.initializeFork();
  private static final SamplerThreadPool SAMPLER_POOL = startSamplerPool();

  @Actor
  public void takeSample(L_Result result) {
    Optional<SampleOutcome> sample;
    try {
      sample = SAMPLER_POOL.takeOutcome();
    } catch (InterruptedException e) {
      throw new IllegalStateException("the actor was interrupted", e);
    }
    result.r1 = sample.map(SampleOutcome::toText).orElse(NO_TRIAL);
    if (sample.isEmpty()) {
      FORK.endIteration();
    }
  }

  private static SamplerThreadPool startSamplerPool() {
    JobFileStore fileStore = new JobFileStore(FORK.getDirectory());
    List<Job> jobs = fileStore.readJobs();
    return SamplerThreadPool.start(
        IntStream.range(0, jobs.size())
            .mapToObj(i -> new JobSampler(i, jobs.get(i), fileStore, FORK.getForkIndex()))
            .toList(),
        FORK.getBudget());
  }
}
