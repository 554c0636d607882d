package dev.poolcheck.contract.scenario;

import dev.poolcheck.contract.operation.ClientId;
import dev.poolcheck.contract.operation.Operation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** A pool's settings and its clients' operations. A round begins when no thread is enabled. */
public record Scenario(PoolSettings settings, List<Round> rounds) {
  public Scenario {
    rounds = rounds.stream().filter(round -> !round.operationsByClient().isEmpty()).toList();
  }

  /**
   * Parses the format that {@link #toText} writes.
   *
   * @throws IllegalArgumentException naming the line and the cause
   */
  public static Scenario parse(String text) {
    return ScenarioFormat.parseScenario(text);
  }

  public String toText() {
    return ScenarioFormat.formatScenario(this);
  }

  public Scenario withSettings(PoolSettings newSettings) {
    return new Scenario(newSettings, rounds);
  }

  public Scenario withKeepAlive(Duration keepAlive) {
    return new Scenario(settings.withKeepAlive(keepAlive), rounds);
  }

  /** Returns a copy with each client, and its operations in each round, mapped. */
  public Scenario mapOperations(
      UnaryOperator<ClientId> clientMapper, UnaryOperator<List<Operation>> operationsMapper) {
    List<Round> mappedRounds = new ArrayList<>();
    for (Round round : rounds) {
      Map<ClientId, List<Operation>> operationsByClient = new EnumMap<>(ClientId.class);
      round
          .operationsByClient()
          .forEach(
              (client, operations) ->
                  operationsByClient.put(
                      clientMapper.apply(client), operationsMapper.apply(operations)));
      mappedRounds.add(new Round(operationsByClient));
    }
    return new Scenario(settings, mappedRounds);
  }

  /** Returns every operation, in round order. */
  public List<Operation> getOperations() {
    return rounds.stream()
        .flatMap(round -> round.operationsByClient().values().stream())
        .flatMap(List::stream)
        .toList();
  }

  public int getOperationCount() {
    return getOperations().size();
  }

  @Override
  public String toString() {
    return toText();
  }
}
