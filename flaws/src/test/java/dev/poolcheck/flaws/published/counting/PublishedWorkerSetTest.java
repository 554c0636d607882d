package dev.poolcheck.flaws.published.counting;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class PublishedWorkerSetTest {
  private final PublishedWorkerSet<Object> set = new PublishedWorkerSet<>();

  @Test
  void addDuplicateIncrementsSizeTwice() {
    set.add("a");
    set.add("a");
    assertThat(set.size()).isEqualTo(2);
    assertThat(set.iterator()).toIterable().containsExactly("a");
  }

  @Test
  void removeAbsentMemberMakesSizeNegative() {
    set.remove("a");
    assertThat(set.size()).isEqualTo(-1);
  }

  @Test
  void sizeIncrementsBeforeAddCompletes() {
    int[] sizeDuringAdd = new int[1];
    boolean[] hadMembers = new boolean[1];
    set.add(
        new Object() {
          // The map calls hashCode before it inserts the member.
          @Override
          public int hashCode() {
            sizeDuringAdd[0] = set.size();
            hadMembers[0] = set.iterator().hasNext();
            return 0;
          }

          @Override
          public boolean equals(Object other) {
            return this == other;
          }
        });
    assertThat(sizeDuringAdd).containsExactly(1);
    assertThat(hadMembers).containsExactly(false);
  }

  @Test
  void concurrentHashMapSizeIsExactWhenQuiescent() throws InterruptedException {
    var map = new ConcurrentHashMap<Integer, Boolean>();
    var done = new CountDownLatch(4);
    for (int writer = 0; writer < 4; writer++) {
      new Thread(
              () -> {
                for (int key = 0; key < 1000; key++) {
                  map.put(key, true);
                }
                done.countDown();
              })
          .start();
    }
    done.await();
    assertThat(map).hasSize(1000);
  }
}
