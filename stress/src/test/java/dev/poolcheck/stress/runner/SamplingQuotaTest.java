package dev.poolcheck.stress.runner;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcheck.contract.load.SubjectSpec;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SamplingQuotaTest {
  private static final Job JOB =
      Job.of(SubjectSpec.builtIn("Any"), "A: execute").withMinSampleCount(1);

  @Test
  void onlyJobBelowMinSampleCountExceedsBudget() {
    assertThat(new SamplingQuota(JOB).needsMoreSamples(ofSeconds(19), ofSeconds(10))).isTrue();
    assertThat(new SamplingQuota(JOB).needsMoreSamples(ofSeconds(20), ofSeconds(10))).isFalse();
    assertThat(createQuotaWithOneSample(JOB, 1).needsMoreSamples(ofSeconds(9), ofSeconds(10)))
        .isTrue();
    assertThat(createQuotaWithOneSample(JOB, 1).needsMoreSamples(ofSeconds(10), ofSeconds(10)))
        .isFalse();
  }

  @Test
  void priorityOrderRanksByMinSampleCountThenWeightedTime() {
    SamplingQuota belowMinimum = createQuotaWithOneSample(JOB.withMinSampleCount(2), 100);
    SamplingQuota largeShare = createQuotaWithOneSample(JOB.withShare(3), 2);
    SamplingQuota smallShare = createQuotaWithOneSample(JOB, 1);

    assertThat(Stream.of(smallShare, largeShare, belowMinimum).sorted(SamplingQuota.PRIORITY_ORDER))
        .containsExactly(belowMinimum, largeShare, smallShare);
  }

  @Test
  void onlyViolationOfSelectedRuleStopsJob() {
    SamplingQuota quota = new SamplingQuota(JOB.stoppingAfter(1, "no-deadlock"));

    quota.recordSample(List.of("no-thread-leak"));
    assertThat(quota.needsMoreSamples(ofSeconds(1), ofSeconds(10))).isTrue();
    quota.recordSample(List.of("no-deadlock"));
    assertThat(quota.needsMoreSamples(ofSeconds(1), ofSeconds(10))).isFalse();
  }

  private static SamplingQuota createQuotaWithOneSample(Job job, int usedSeconds) {
    SamplingQuota quota = new SamplingQuota(job);
    quota.recordSample(List.of());
    quota.addUsedTime(ofSeconds(usedSeconds));
    return quota;
  }
}
