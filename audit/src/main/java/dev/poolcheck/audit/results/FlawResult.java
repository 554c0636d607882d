package dev.poolcheck.audit.results;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The verdicts on one catalogued flaw, over all engines.
 *
 * @param base absent unless the flaw has a base
 */
public record FlawResult(String id, Verdict flawed, Verdict repaired, @Nullable Verdict base) {

  /** Returns the verdict on the fix, which must hold on the base too. */
  @JsonIgnore
  public Verdict getFixVerdict() {
    return Verdict.combine(
        Verdict.Policy.ALL_REQUIRED, Stream.concat(Stream.of(repaired), Stream.ofNullable(base)));
  }

  /** Returns true if the flaw was searched for and not found, or if its fix was violated. */
  @JsonIgnore
  public boolean isContradicted() {
    return flawed == Verdict.HELD || getFixVerdict() == Verdict.VIOLATED;
  }

  /** Returns true if no engine of the run searches for this flaw. */
  @JsonIgnore
  public boolean isSkipped() {
    return flawed == Verdict.SKIPPED && !isContradicted();
  }

  /** Returns true unless the flaw was skipped, or was found with a fix that held. */
  @JsonIgnore
  public boolean isUnconfirmed() {
    return !isSkipped() && (flawed != Verdict.VIOLATED || getFixVerdict() != Verdict.HELD);
  }
}
