package dev.poolcheck.contract.run;

import dev.poolcheck.contract.operation.FutureOperation;
import dev.poolcheck.contract.operation.Operation;
import dev.poolcheck.contract.operation.SubmissionOperation;
import dev.poolcheck.contract.operation.TaskKind;
import dev.poolcheck.contract.scenario.PoolSettings;
import dev.poolcheck.contract.scenario.Scenario;
import java.util.List;
import java.util.stream.Stream;

/** Scenarios that test whether an operation throws UnsupportedOperationException in every state. */
final class ControlScenarios {
  /** Calls the operation on a new, an idle, a busy, a shut-down and a terminated pool. */
  private static final String TEMPLATE =
      """
      B: %1$s
      A: %2$s
      B: %1$s
      A: %2$s block, %2$s
      B: %1$s
      C: shutdown
      B: %1$s
      A: open
      B: %1$s
      """;

  private ControlScenarios() {}

  /** Returns one scenario with {@code settings}, and one with the default sizes and policy. */
  static List<Scenario> createScenarios(Operation operation, PoolSettings settings) {
    Operation plainOperation =
        operation instanceof SubmissionOperation submission
            ? submission.withTask(TaskKind.PLAIN)
            : operation;
    String submissionVerb = operation instanceof FutureOperation ? "submit" : "execute";
    Scenario scenario = Scenario.parse(TEMPLATE.formatted(plainOperation.toText(), submissionVerb));
    return Stream.of(settings, PoolSettings.DEFAULT.withKeepAlive(settings.keepAlive()))
        .distinct()
        .map(scenario::withSettings)
        .toList();
  }
}
