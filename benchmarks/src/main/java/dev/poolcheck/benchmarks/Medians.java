package dev.poolcheck.benchmarks;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** Selects the median. Of an even count it takes the upper value, so the result was measured. */
public final class Medians {
  private Medians() {}

  /** Returns empty if {@code values} is empty. */
  public static <T> Optional<T> findMedian(Stream<T> values, Comparator<? super T> comparator) {
    List<T> sorted = values.sorted(comparator).toList();
    return sorted.isEmpty() ? Optional.empty() : Optional.of(sorted.get(sorted.size() / 2));
  }

  /** Returns empty if {@code values} is empty. */
  public static Optional<Double> findMedian(DoubleStream values) {
    return findMedian(values.boxed(), Comparator.naturalOrder());
  }
}
