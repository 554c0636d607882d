package dev.poolcheck.stress.pools;

import dev.poolcheck.flaws.VariantKind;
import org.jspecify.annotations.Nullable;

/**
 * The sample counts of one {@link FlawStressTest}.
 *
 * @param reachedCount the samples that reached the test's race and were decided, including {@code
 *     forbiddenCount}
 * @param failure why the counts are invalid (jcstress crashed, timed out or took no sample), or
 *     null
 */
public record FlawStressTestResult(
    FlawStressTest test,
    long forbiddenCount,
    long reachedCount,
    long sampleCount,
    @Nullable String failure) {
  /**
   * Returns why {@code forbiddenCount == 0} proves nothing, or null if the result is conclusive.
   */
  public @Nullable String getInconclusiveReason() {
    if (failure != null || reachedCount > 0) {
      return failure;
    }
    return "no decided sample reached the race: sampleCount=" + sampleCount;
  }

  /**
   * Returns true if the result is conclusive and has a forbidden outcome exactly when the pool is
   * flawed.
   */
  public boolean isAsExpected() {
    return getInconclusiveReason() == null
        && (forbiddenCount > 0) == (test.variantKind() == VariantKind.FLAWED);
  }

  /** Returns true if the samples so far have not exposed the flaw or not reached the race. */
  boolean needsMoreSamples() {
    return failure == null && forbiddenCount == 0 && !isAsExpected();
  }
}
