package dev.poolcheck.explored;

import static dev.poolcheck.explored.ExplorerTestSupport.collectOutcomes;
import static dev.poolcheck.explored.ExplorerTestSupport.runConcurrently;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class MemoryTest {
  @Test
  void volatileAccessesGiveExactlySequentiallyConsistentOutcomes() {
    assertThat(
            collectOutcomes(
                stage -> {
                  SharedState state = new SharedState();
                  int[] seen = new int[2];
                  runConcurrently(
                      () -> {
                        state.x = 1;
                        seen[0] = state.y;
                      },
                      () -> {
                        state.y = 1;
                        seen[1] = state.x;
                      });
                  return seen[0] + "," + seen[1];
                }))
        .containsExactly("0,1", "1,0", "1,1");
  }

  @Test
  void racyPlainFieldIncrementCanLoseUpdate() {
    assertThat(
            collectOutcomes(
                stage -> {
                  SharedState state = new SharedState();
                  runConcurrently(() -> state.wide++, () -> state.wide++);
                  return state.wide;
                }))
        .containsExactly("1", "2");
  }

  @Test
  void racyArrayElementIncrementCanLoseUpdate() {
    assertThat(
            collectOutcomes(
                stage -> {
                  double[] cells = new double[2];
                  runConcurrently(() -> cells[1]++, () -> cells[1]++);
                  return cells[1];
                }))
        .containsExactly("1.0", "2.0");
  }

  @Test
  void checkThenActRacesOnPlainAndConcurrentCollections() {
    for (Supplier<Set<Integer>> factory :
        List.<Supplier<Set<Integer>>>of(HashSet::new, ConcurrentHashMap::newKeySet)) {
      assertThat(
              collectOutcomes(
                  stage -> {
                    Set<Integer> set = factory.get();
                    runConcurrently(() -> set.add(set.size()), () -> set.add(set.size()));
                    return set.size();
                  }))
          .containsExactly("1", "2");
    }
  }

  @Test
  void atomicUpdateIsAtomicButGetThenSetIsNot() {
    assertThat(
            collectOutcomes(
                stage -> {
                  AtomicInteger whole = new AtomicInteger();
                  SharedState split = new SharedState();
                  ExplorerTestSupport.ThrowingRunnable action =
                      () -> {
                        whole.updateAndGet(value -> value + 1);
                        SharedState.PLAIN.setVolatile(
                            split, (int) SharedState.PLAIN.getVolatile(split) + 1);
                      };
                  runConcurrently(action, action);
                  return whole.get() + "," + split.plain;
                }))
        .containsExactly("2,1", "2,2");
  }

  @Test
  void orderTokenPropagatesThroughEachKindOfSynchronization() {
    assertThat(
            collectOutcomes(
                stage -> {
                  SharedState state = new SharedState();
                  LinkedBlockingQueue<Object> queue = new LinkedBlockingQueue<>();
                  Map<String, Object> map = new ConcurrentHashMap<>();
                  Object[] tokens = new Object[3];
                  Object beforeStart = stage.mark();
                  List<Boolean> seen = Collections.synchronizedList(new ArrayList<>());
                  runConcurrently(
                      () -> {
                        queue.add(stage.mark());
                        map.put("", stage.mark());
                        tokens[0] = stage.mark();
                        state.x = 1;
                        synchronized (tokens) {
                          tokens[1] = stage.mark();
                        }
                        tokens[2] = stage.mark();
                      },
                      () -> {
                        seen.add(stage.sees(beforeStart) && stage.sees(queue.take()));
                        seen.add(stage.sees(map.getOrDefault("", beforeStart)));
                        seen.add(state.x == 0 || stage.sees(tokens[0]));
                        synchronized (tokens) {
                          seen.add(tokens[1] == null || stage.sees(tokens[1]));
                        }
                      });
                  return stage.sees(tokens[2]) && seen.size() == 4 && !seen.contains(false);
                }))
        .containsExactly("true");
  }

  @Test
  void orderTokenDoesNotPropagateThroughPlainField() {
    assertThat(
            collectOutcomes(
                stage -> {
                  Object[] token = new Object[1];
                  String[] seen = {"too early"};
                  runConcurrently(
                      () -> token[0] = stage.mark(),
                      () -> {
                        if (token[0] != null) {
                          seen[0] = "sees: " + stage.sees(token[0]);
                        }
                      });
                  return seen[0];
                }))
        .containsExactly("sees: false", "too early");
  }
}
