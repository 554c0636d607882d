package dev.poolcheck.stress.engine;

import java.io.Serializable;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The sample counts of one jcstress test, summed over its forks.
 *
 * @param reachedCount the samples that reached the test's race and were decided: those with an
 *     {@code ACCEPTABLE_INTERESTING} or {@code FORBIDDEN} outcome
 * @param forbiddenCount the samples with a {@code FORBIDDEN} outcome
 * @param failure why the counts are invalid, or null if no fork failed
 */
public record OutcomeCounts(
    Map<String, Long> countByOutcome,
    long reachedCount,
    long forbiddenCount,
    @Nullable String failure)
    implements Serializable {
  static final OutcomeCounts NONE = new OutcomeCounts(Map.of(), 0, 0, null);

  static OutcomeCounts ofFailure(String failure) {
    return new OutcomeCounts(Map.of(), 0, 0, failure);
  }

  static Path getFile(Path directory, String testName) {
    return directory.resolve(testName + ".ser");
  }

  public long getSampleCount() {
    return countByOutcome.values().stream().mapToLong(Long::longValue).sum();
  }
}
