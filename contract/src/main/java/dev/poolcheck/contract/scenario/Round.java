package dev.poolcheck.contract.scenario;

import dev.poolcheck.contract.operation.ClientId;
import dev.poolcheck.contract.operation.Operation;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Clients that run concurrently, each with its operations in order. */
public record Round(Map<ClientId, List<Operation>> operationsByClient) {
  public Round {
    Map<ClientId, List<Operation>> copy = new EnumMap<>(ClientId.class);
    operationsByClient.forEach(
        (client, operations) -> {
          if (!operations.isEmpty()) {
            copy.put(client, List.copyOf(operations));
          }
        });
    operationsByClient = Collections.unmodifiableMap(copy);
  }

  public static Round of(ClientId client, List<Operation> operations) {
    return new Round(Map.of(client, operations));
  }

  public List<Operation> getOperations(ClientId client) {
    return operationsByClient.getOrDefault(client, List.of());
  }

  /** Returns a copy with the operations of {@code client} replaced. */
  public Round withOperations(ClientId client, List<Operation> operations) {
    Map<ClientId, List<Operation>> changed = new HashMap<>(operationsByClient);
    changed.put(client, operations);
    return new Round(changed);
  }
}
