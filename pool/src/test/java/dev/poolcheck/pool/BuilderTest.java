package dev.poolcheck.pool;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.SynchronousQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

@Timeout(60)
class BuilderTest {
  @RegisterExtension final PoolTestExtension fixture = new PoolTestExtension();

  private static void assertBuildFails(WorkerPoolBuilder builder, String expectedMessage) {
    assertThatIllegalArgumentException()
        .isThrownBy(builder::build)
        .withMessageContaining(expectedMessage);
  }

  @Test
  void buildRejectsInvalidSettings() {
    assertBuildFails(fixture.newBuilder(-1, 1), "coreSize must not be negative");
    assertBuildFails(WorkerPool.builder().maxSize(-1), "maxSize must be at least 1");
    assertBuildFails(fixture.newBuilder(2, 1), "coreSize=2, maxSize=1");
    assertBuildFails(fixture.newBuilder(1, 1).queueCapacity(0), "queueCapacity must be at least 1");
    assertBuildFails(
        fixture.newBuilder(1, 1).keepAlive(Duration.ofMillis(-1)),
        "keepAlive must not be negative");
    assertBuildFails(
        fixture.newBuilder(1, 1).keepAlive(Duration.ZERO).coreTimesOut(),
        "requires a positive keepAlive");
    assertBuildFails(
        fixture.newBuilder(1, 1).queueCapacity(1).queue(new SynchronousQueue<>()), "not both");
    assertBuildFails(
        fixture.newBuilder(1, 1).queue(new LinkedBlockingQueue<>(List.of(PoolTestExtension.NO_OP))),
        "empty");
    assertBuildFails(
        fixture.newBuilder(1, 1).queue(new SynchronousQueue<>()).whenFull(WhenFull.BLOCK),
        "require a queue capacity of at least 1");
    assertThatNullPointerException().isThrownBy(() -> fixture.newBuilder(1, 1).threadFactory(null));
  }

  @Test
  void buildAndResizeRejectUnreachableMaxSize() {
    assertBuildFails(fixture.newBuilder(1, 2), "can never be reached");
    assertBuildFails(
        fixture.newBuilder(1, 2).queue(new LinkedBlockingQueue<>()), "can never be reached");
    WorkerPool pool = fixture.build(fixture.newBuilder(1, 1));
    assertThatIllegalArgumentException().isThrownBy(() -> pool.resize(1, 2));
    assertThat(pool.stats().maxSize()).isEqualTo(1);
  }

  @Test
  void unsetSizeDefaultsToOtherSize() {
    assertThat(fixture.build(WorkerPool.builder().coreSize(3)).stats().maxSize()).isEqualTo(3);
    assertThat(fixture.build(WorkerPool.builder().coreSize(0)).stats().maxSize()).isEqualTo(1);
    assertThat(fixture.build(WorkerPool.builder().maxSize(3)).stats().coreSize()).isEqualTo(3);
    assertThat(fixture.build(WorkerPool.builder()).stats().maxSize())
        .isEqualTo(Runtime.getRuntime().availableProcessors());
  }

  @Test
  void buildAcceptsMaximumValues() throws Exception {
    WorkerPool pool =
        fixture.build(
            fixture
                .newBuilder(0, Integer.MAX_VALUE)
                .growFirst()
                .keepAlive(Duration.ofSeconds(Long.MAX_VALUE)));
    assertThat(pool.submit(() -> "ran").get()).isEqualTo("ran");
  }
}
