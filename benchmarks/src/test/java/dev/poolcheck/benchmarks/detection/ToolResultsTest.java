package dev.poolcheck.benchmarks.detection;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class ToolResultsTest {
  private static final SearchResult FAST = new SearchResult(true, 2, 1_000_000);
  private static final SearchResult SLOW = new SearchResult(true, 9, 300_000_000);
  private static final SearchResult MISS = new SearchResult(false, 1, 1);

  @Test
  void medianRanksMissAsSlowestResult() {
    assertThat(new ToolResults(List.of(SLOW, MISS, FAST, SLOW), false).toTableCells())
        .isEqualTo("9 | 300.0 | 1 | 0.3");
  }

  @Test
  void medianIsInfiniteWhenMostSeedsMiss() {
    var results = new ToolResults(List.of(MISS, MISS, FAST, MISS), false);

    assertThat(results.getMedianMillis()).isInfinite();
    assertThat(results.toTableCells()).isEqualTo("missed | missed | 2 | missed");
  }

  @Test
  void medianIsInfiniteAfterTimeoutDespiteDetections() {
    assertThat(new ToolResults(List.of(FAST, FAST), true).getMedianMillis()).isInfinite();
  }
}
