package dev.poolcheck.lincheck;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcheck.flaws.VariantKind;
import java.util.AbstractSet;
import java.util.Iterator;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WorkerSetLincheckTest {
  /** A partial fix: sequentially correct, so only an interleaving exposes the bug. */
  static class UnlockedCountingSet extends AbstractSet<Integer> {
    private final Set<Integer> members = ConcurrentHashMap.newKeySet();
    private final AtomicInteger count = new AtomicInteger();

    @Override
    public boolean add(Integer member) {
      boolean added = members.add(member);
      count.addAndGet(added ? 1 : 0);
      return added;
    }

    @Override
    public boolean remove(Object member) {
      boolean removed = members.remove(member);
      count.addAndGet(removed ? -1 : 0);
      return removed;
    }

    @Override
    public int size() {
      return count.get();
    }

    @Override
    public Iterator<Integer> iterator() {
      return members.iterator();
    }
  }

  @Test
  void repairedSetIsLinearizable() {
    Outcome result =
        ModelChecker.run(ModelChecks.getByName("worker-set:pool.counting.WorkerSet:CNT-01"), 1);

    assertThat(result.history()).isEmpty();
    assertThat(result.violated()).isFalse();
    assertThat(result.invocations()).isGreaterThan(100);
  }

  @ParameterizedTest
  @ValueSource(strings = {"flaws.cnt01.WorkerSet", "flaws.published.counting.PublishedWorkerSet"})
  void flawedSetCountsAbsentWorker(String set) {
    Outcome result = ModelChecker.run(ModelChecks.getByName("worker-set:" + set), 1);

    assertThat(result.violated()).isTrue();
    assertThat(result.history()).contains("size(): 1", "contains(1): false");
    assertThat(result.detailedTrace()).contains("WorkerSet.java:");
  }

  @Test
  void conditionalCountWithoutLockIsViolation() {
    ModelCheck halfFixed =
        new ModelCheck(
            WorkerSetOperations.SPEC,
            "test",
            VariantKind.FLAWED,
            Optional.empty(),
            UnlockedCountingSet::new);

    Outcome result = ModelChecker.run(halfFixed, 1);

    assertThat(result.violated()).isTrue();
    assertThat(result.history()).contains("contains(1): true", "size(): 0");
  }
}
