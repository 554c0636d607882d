package dev.poolcheck.pool.counting;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Iterator;
import org.junit.jupiter.api.Test;

class WorkerSetTest {
  private final WorkerSet<String> set = new WorkerSet<>();

  @Test
  void addDuplicateLeavesSizeUnchanged() {
    assertThat(set.add("a")).isTrue();
    assertThat(set.add("a")).isFalse();
    assertThat(set).hasSize(1).containsExactly("a");
  }

  @Test
  void removeDecrementsSizeOnlyForMember() {
    set.add("a");
    assertThat(set.remove("b")).isFalse();
    assertThat(set).hasSize(1);
    assertThat(set.remove("a")).isTrue();
    assertThat(set.contains("a")).isFalse();
    assertThat(set).hasSize(0);
  }

  @Test
  void iteratorRemoveIsUnsupported() {
    set.add("a");
    Iterator<String> members = set.iterator();
    assertThat(members.next()).isEqualTo("a");
    assertThatThrownBy(members::remove).isInstanceOf(UnsupportedOperationException.class);
  }
}
