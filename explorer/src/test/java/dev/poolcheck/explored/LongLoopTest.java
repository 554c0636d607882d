package dev.poolcheck.explored;

import static dev.poolcheck.explored.ExplorerTestSupport.collectOutcomes;
import static dev.poolcheck.explored.ExplorerTestSupport.startThread;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LongLoopTest {
  private static final int ITERATION_COUNT = 1 << 21;

  /** Includes fine-grained and coarse schedules. */
  private static final int SEED_COUNT = 6;

  private record Node(Node next) {}

  private static void assertStatus(String expected, ExplorerTestSupport.ThrowingRunnable loop) {
    assertThat(
            collectOutcomes(
                SEED_COUNT,
                stage -> {
                  startThread("loop", loop);
                  stage.awaitQuiescence();
                  return TimeTest.formatStatuses(stage);
                }))
        .containsExactly(expected);
  }

  @Test
  void countedLoopsFinish() {
    assertStatus(
        "[ENDED]",
        () -> {
          int[] array = new int[ITERATION_COUNT];
          for (int index = 0; index < array.length; index++) {
            array[index] = index;
          }
        });
    assertStatus(
        "[ENDED]",
        () -> {
          SharedState state = new SharedState();
          for (long remaining = ITERATION_COUNT; remaining > 0; remaining--) {
            state.plain++;
          }
        });
    assertStatus(
        "[ENDED]",
        () -> {
          AtomicLongArray array = new AtomicLongArray(512);
          for (int row = 0; row < 512; row++) {
            for (int column = 0; column < 512; column++) {
              array.set(column, row);
            }
          }
        });
  }

  @Test
  void iteratorsTraversalsAndStreamsFinish() {
    assertStatus(
        "[ENDED]",
        () -> {
          SharedState state = new SharedState();
          for (int value : Collections.nCopies(ITERATION_COUNT, 1)) {
            state.plain = value;
          }
        });
    Node head =
        IntStream.range(0, ITERATION_COUNT)
            .mapToObj(index -> (Node) null)
            .reduce(null, (tail, unused) -> new Node(tail));
    assertStatus(
        "[ENDED]",
        () -> {
          for (Node node = head; node != null; node = node.next) {}
        });
    assertStatus(
        "[ENDED]",
        () -> IntStream.range(0, 200_000).forEach(new AtomicLongArray(200_000)::incrementAndGet));
  }

  @Test
  void mainThreadFinishesLoopWithNoVisibleVariant() {
    assertThat(
            collectOutcomes(
                2,
                stage -> {
                  ArrayDeque<Integer> queue =
                      new ArrayDeque<>(Collections.nCopies(ITERATION_COUNT, 1));
                  while (queue.poll() != null) {}
                  return queue.size();
                }))
        .containsExactly("0");
  }

  @Test
  void endlessLoopsWithCountersAreSpinning() {
    SharedState state = new SharedState();
    assertStatus(
        "[SPINNING]",
        () -> {
          while (state.x == 0) {
            state.plain++;
          }
        });
    assertStatus(
        "[SPINNING]",
        () -> {
          for (long count = 0; count < Long.MAX_VALUE && state.x == 0; count++) {}
        });
    assertStatus(
        "[SPINNING]",
        () -> {
          while (state.x == 0) {
            for (int index = 0; index < 100; index++) {}
          }
        });
    assertStatus(
        "[SPINNING]",
        () -> {
          while (state.x == 0) {
            for (int index = 0; index < 300_000; index++) {}
          }
        });
  }
}
