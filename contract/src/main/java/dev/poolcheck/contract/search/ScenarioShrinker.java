package dev.poolcheck.contract.search;

import static java.util.function.Predicate.not;

import dev.poolcheck.contract.operation.ClientId;
import dev.poolcheck.contract.operation.InterruptClient;
import dev.poolcheck.contract.operation.Operation;
import dev.poolcheck.contract.operation.Sleep;
import dev.poolcheck.contract.operation.SubmissionOperation;
import dev.poolcheck.contract.scenario.PoolSettings;
import dev.poolcheck.contract.scenario.Round;
import dev.poolcheck.contract.scenario.Scenario;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Minimizes a failing scenario while it still fails. */
public final class ScenarioShrinker {
  private ScenarioShrinker() {}

  /**
   * Takes one simplifying step at a time until none keeps the failure. Each candidate is tried
   * once. The predicate can end the search early by returning false from then on.
   */
  public static Scenario shrinkScenario(Scenario failing, Predicate<Scenario> stillFails) {
    Set<Scenario> tried = new HashSet<>(Set.of(failing));
    Scenario smallest = failing;
    while (true) {
      Optional<Scenario> next =
          listCandidates(smallest).stream()
              .filter(
                  candidate ->
                      candidate.getOperationCount() > 0
                          && tried.add(candidate)
                          && stillFails.test(candidate))
              .findFirst();
      if (next.isEmpty()) {
        Scenario renamed = renameClients(smallest);
        return renamed.equals(smallest) || !stillFails.test(renamed) ? smallest : renamed;
      }
      smallest = next.get();
    }
  }

  /** Returns the simplifications of {@code scenario}, the largest reductions first. */
  private static List<Scenario> listCandidates(Scenario scenario) {
    List<Scenario> candidates = new ArrayList<>();
    for (int i = scenario.rounds().size() - 1; i >= 0; i--) {
      candidates.add(withRound(scenario, i, new Round(Map.of())));
    }
    // Clients that race after sleeping still race only if all the sleeps are removed together.
    candidates.add(
        scenario.mapOperations(
            client -> client,
            operations -> operations.stream().filter(not(Sleep.class::isInstance)).toList()));
    candidates.addAll(listReplacements(scenario, operation -> List.of(List.of())));
    List<PoolSettings> smallerSettings = listSmallerSettings(scenario.settings());
    smallerSettings.forEach(settings -> candidates.add(new Scenario(settings, scenario.rounds())));
    candidates.addAll(
        listReplacements(
            scenario,
            operation -> operation.getSimplerOperations().stream().map(List::of).toList()));
    // A task that only fills the pool can be removed only together with the capacity that it uses.
    for (PoolSettings settings : smallerSettings) {
      listReplacements(
              scenario,
              operation ->
                  operation instanceof SubmissionOperation ? List.of(List.of()) : List.of())
          .forEach(reduced -> candidates.add(new Scenario(settings, reduced.rounds())));
    }
    return candidates;
  }

  private static List<Scenario> listReplacements(
      Scenario scenario, Function<Operation, List<List<Operation>>> replacements) {
    List<Scenario> results = new ArrayList<>();
    for (int i = scenario.rounds().size() - 1; i >= 0; i--) {
      Round round = scenario.rounds().get(i);
      for (ClientId client : round.operationsByClient().keySet()) {
        List<Operation> operations = round.getOperations(client);
        for (int index = operations.size() - 1; index >= 0; index--) {
          for (List<Operation> replacement : replacements.apply(operations.get(index))) {
            List<Operation> changed = new ArrayList<>(operations);
            changed.remove(index);
            changed.addAll(index, replacement);
            results.add(withRound(scenario, i, round.withOperations(client, changed)));
          }
        }
      }
    }
    return results;
  }

  private static List<PoolSettings> listSmallerSettings(PoolSettings settings) {
    int core = settings.core();
    int max = settings.max();
    int queueCapacity = settings.queueCapacity();
    int halfMax = (max + 1) / 2;
    return Stream.of(
            settings.withRejection(PoolSettings.DEFAULT.rejection()),
            // A subject that was given whole seconds may truncate a fraction.
            settings.withKeepAlive(
                settings.equals(settings.withWholeSecondKeepAlive())
                    ? Duration.ofSeconds(1)
                    : PoolSettings.DEFAULT.keepAlive()),
            settings.withSizes(
                Math.min(core, Math.max(1, max - 1)), Math.max(1, max - 1), queueCapacity),
            // Core 0 is a special case of its own, so the simplest core is 1.
            settings.withSizes(Math.max(1, core - 1), max, queueCapacity),
            // A subject may accept only powers of two.
            settings.withSizes(Math.min(core, halfMax), halfMax, queueCapacity),
            settings.withSizes(core, max, (queueCapacity + 1) / 2),
            settings.withSizes(core, max, Math.max(1, queueCapacity - 1)))
        .filter(other -> !other.equals(settings))
        .distinct()
        .toList();
  }

  /** Renames the remaining clients, so that they begin with A. */
  private static Scenario renameClients(Scenario scenario) {
    List<ClientId> usedClients =
        scenario.rounds().stream()
            .flatMap(round -> round.operationsByClient().keySet().stream())
            .distinct()
            .sorted()
            .toList();
    UnaryOperator<ClientId> clientMapper =
        client ->
            usedClients.contains(client)
                ? List.of(ClientId.values()).get(usedClients.indexOf(client))
                : client;
    return scenario.mapOperations(
        clientMapper,
        operations ->
            operations.stream()
                .map(
                    operation ->
                        operation instanceof InterruptClient interrupt
                            ? new InterruptClient(clientMapper.apply(interrupt.target()))
                            : operation)
                .toList());
  }

  private static Scenario withRound(Scenario scenario, int index, Round round) {
    List<Round> rounds = new ArrayList<>(scenario.rounds());
    rounds.set(index, round);
    return new Scenario(scenario.settings(), rounds);
  }
}
