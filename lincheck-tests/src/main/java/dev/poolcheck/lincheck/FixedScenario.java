package dev.poolcheck.lincheck;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jetbrains.kotlinx.lincheck.Actor;
import org.jetbrains.kotlinx.lincheck.execution.ExecutionScenario;

/**
 * A predefined Lincheck scenario: sequential {@code initCalls}, parallel {@code threadCalls} and
 * sequential {@code postCalls}. Each string lists one thread's calls, such as {@code add(1) size}.
 */
record FixedScenario(String initCalls, List<String> threadCalls, String postCalls) {
  private static final Pattern CALL = Pattern.compile("(\\w+)(?:\\((\\d+)\\))?");

  static FixedScenario of(String... threads) {
    return new FixedScenario("", List.of(threads), "");
  }

  FixedScenario withInitCalls(String calls) {
    return new FixedScenario(calls, threadCalls, postCalls);
  }

  FixedScenario withPostCalls(String calls) {
    return new FixedScenario(initCalls, threadCalls, calls);
  }

  ExecutionScenario toExecutionScenario(Class<?> operationsClass) {
    return new ExecutionScenario(
        parseActors(operationsClass, initCalls),
        threadCalls.stream().map(thread -> parseActors(operationsClass, thread)).toList(),
        parseActors(operationsClass, postCalls),
        null);
  }

  private static List<Actor> parseActors(Class<?> operationsClass, String calls) {
    return CALL.matcher(calls).results().map(call -> createActor(operationsClass, call)).toList();
  }

  private static Actor createActor(Class<?> operationsClass, MatchResult call) {
    String name = call.group(1);
    String argument = call.group(2);
    try {
      return argument == null
          ? new Actor(operationsClass.getMethod(name), List.of())
          : new Actor(
              operationsClass.getMethod(name, int.class), List.of(Integer.valueOf(argument)));
    } catch (NoSuchMethodException e) {
      throw new IllegalArgumentException(
          operationsClass.getSimpleName() + " has no operation " + call.group(), e);
    }
  }
}
