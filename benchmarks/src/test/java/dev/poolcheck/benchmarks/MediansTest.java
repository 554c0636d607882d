package dev.poolcheck.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

class MediansTest {
  @Test
  void findMedianOfOddCountReturnsMiddleValue() {
    assertThat(Medians.findMedian(DoubleStream.of(9, 1, 4))).contains(4.0);
  }

  @Test
  void findMedianOfEvenCountReturnsUpperValue() {
    assertThat(Medians.findMedian(DoubleStream.of(9, 1, 4, 2))).contains(4.0);
  }

  @Test
  void findMedianOfNoValuesReturnsEmpty() {
    assertThat(Medians.findMedian(DoubleStream.empty())).isEmpty();
  }
}
