package dev.poolcheck.audit.results;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The result of a check. No verdict is a proof. */
public enum Verdict {
  VIOLATED,
  HELD,
  /** No trial reached the rule's precondition, or the trials are not trusted. */
  INCONCLUSIVE,
  SKIPPED;

  /** The condition for a combined verdict of {@link #HELD}. A violation always takes precedence. */
  public enum Policy {
    ANY_SUFFICES,
    ALL_REQUIRED
  }

  /** Combines {@code verdicts} under {@code policy}. Returns {@link #SKIPPED} if there are none. */
  public static Verdict combine(Policy policy, Stream<Verdict> verdicts) {
    List<Verdict> precedence =
        switch (policy) {
          case ANY_SUFFICES -> List.of(VIOLATED, HELD, INCONCLUSIVE, SKIPPED);
          case ALL_REQUIRED -> List.of(VIOLATED, INCONCLUSIVE, SKIPPED, HELD);
        };
    return verdicts.min(Comparator.comparingInt(precedence::indexOf)).orElse(SKIPPED);
  }

  @JsonValue
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
