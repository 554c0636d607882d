package dev.poolcheck.explorer.strategy;

import static java.util.stream.Collectors.joining;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The first decision at which an execution could not follow a schedule.
 *
 * @param decisionIndex the zero-based index in {@link Schedule#decisions}
 * @param expected the recorded decision, or null if the schedule had ended
 * @param enabled the decisions that were possible; empty if the execution had ended
 */
public record Divergence(int decisionIndex, @Nullable Decision expected, List<Decision> enabled) {
  public Divergence {
    enabled = List.copyOf(enabled);
  }

  public String toText() {
    return "decision %d: expected %s; enabled: %s"
        .formatted(
            decisionIndex,
            expected == null ? "the end of the execution" : expected.toText(),
            enabled.isEmpty()
                ? "none, the execution has ended"
                : enabled.stream().map(Decision::toText).collect(joining(", ")));
  }
}
