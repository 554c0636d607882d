package dev.poolcheck.stress.pools;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcheck.flaws.VariantKind;
import dev.poolcheck.pool.counting.CountingPool;
import dev.poolcheck.pool.pill.PillPool;
import dev.poolcheck.stress.engine.OverlapDetector;
import dev.poolcheck.stress.pools.FullQueueShutdown.PoolFactory;
import dev.poolcheck.stress.pools.FullQueueShutdown.ShutdownOutcome;
import dev.poolcheck.stress.pools.IdleWorkerFixture.RetirementOutcome;
import java.time.Duration;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ReachedSamplesTest {
  @ParameterizedTest
  @EnumSource
  void resultWithNoReachedSampleIsInconclusiveAndGetsAnotherRound(VariantKind variantKind) {
    var result =
        new FlawStressTestResult(
            new FlawStressTest("t", "CNT-02", variantKind, "forbidden"), 0, 0, 9, null);

    assertThat(result.getInconclusiveReason()).contains("reached the race", "sampleCount=9");
    assertThat(result.isAsExpected()).isFalse();
    assertThat(result.needsMoreSamples()).isTrue();
  }

  @Test
  void repairedPoolWithForbiddenOutcomeGetsNoFurtherRound() {
    var test = new FlawStressTest("t", "CNT-02", VariantKind.REPAIRED, "forbidden");

    assertThat(new FlawStressTestResult(test, 1, 1, 9, null).needsMoreSamples()).isFalse();
  }

  @Test
  void shutdownWithoutRejectedPillIsNotReached() {
    PoolFactory unbounded =
        (queue, threadFactory) ->
            new PillPool(1, 1, Duration.ZERO, new LinkedBlockingQueue<>(), threadFactory);

    assertThat(FullQueueShutdown.releaseTaskAfterShutdownBlocks(unbounded))
        .isEqualTo(ShutdownOutcome.NOT_REACHED);
    assertThat(FullQueueShutdown.releaseTaskDuringRejectedOffer(unbounded))
        .isEqualTo(ShutdownOutcome.NOT_REACHED);
  }

  @Test
  void retirementBeforeKeepAliveExpiresIsUndecided() {
    var fixture = new IdleWorkerFixture();
    var pool = new CountingPool(1, 2, Duration.ofDays(1), fixture.getQueue(), fixture);

    assertThat(fixture.runSample(pool, pool::getPoolSize)).isEqualTo(RetirementOutcome.UNDECIDED);
  }

  @Test
  void sequentialActorsDoNotOverlap() {
    var overlap = new OverlapDetector();
    overlap.runFirstActor(() -> {});
    overlap.runSecondActor(() -> {});
    assertThat(overlap.hasOverlap()).isFalse();

    overlap.runFirstActor(() -> {});
    assertThat(overlap.hasOverlap()).isFalse();
  }
}
