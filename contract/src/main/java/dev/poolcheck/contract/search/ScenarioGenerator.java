package dev.poolcheck.contract.search;

import dev.poolcheck.Rejection;
import dev.poolcheck.contract.history.SettingKey;
import dev.poolcheck.contract.history.SubjectCapabilities;
import dev.poolcheck.contract.operation.ClientId;
import dev.poolcheck.contract.operation.Execute;
import dev.poolcheck.contract.operation.InterruptClient;
import dev.poolcheck.contract.operation.Operation;
import dev.poolcheck.contract.operation.OperationRegistry;
import dev.poolcheck.contract.operation.ReleaseLatches;
import dev.poolcheck.contract.operation.Sleep;
import dev.poolcheck.contract.operation.SubmissionOperation;
import dev.poolcheck.contract.operation.TaskKind;
import dev.poolcheck.contract.operation.ThreadFactoryFault;
import dev.poolcheck.contract.scenario.PoolSettings;
import dev.poolcheck.contract.scenario.Round;
import dev.poolcheck.contract.scenario.Scenario;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/**
 * Generates scenarios from a seed and an index. Each has setup rounds, a concurrent round and
 * optional follow-up rounds. Low indexes give short scenarios; higher ones mix short and long.
 */
public final class ScenarioGenerator {
  /** The number of indexes after which the maximum race length increases by one. */
  private static final int SCENARIOS_PER_LENGTH = 150;

  private static final int MAX_RACE_LENGTH = 7;
  private static final List<Duration> KEEP_ALIVES =
      List.of(Duration.ofMillis(20), Duration.ofMillis(1500), Duration.ofSeconds(60));

  private static final List<Integer> MAX_SIZES = List.of(1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 4);
  private static final List<Integer> QUEUE_CAPACITIES = List.of(1, 1, 1, 2, 2, 4);

  /** Leaves enough of a scenario's 200 operations for the races, if the pool must be large. */
  private static final int MAX_PREPARATION_TASKS = 100;

  private final long seed;
  private final SubjectCapabilities capabilities;
  private final List<Operation> operations;

  public ScenarioGenerator(long seed, SubjectCapabilities capabilities) {
    this.seed = seed;
    this.capabilities = capabilities;
    this.operations =
        OperationRegistry.getAllOperations().stream().filter(capabilities::supports).toList();
  }

  /** The same index always gives the same scenario, so shards can split the indexes. */
  public Scenario generateScenario(long index) {
    SplittableRandom random =
        new SplittableRandom(new SplittableRandom(seed).nextLong() + index).split();
    int maxRaceLength = (int) Math.min(MAX_RACE_LENGTH, 2 + index / SCENARIOS_PER_LENGTH);
    PoolSettings settings = generateSettings(random);
    OperationSampler sampler = new OperationSampler(random, operations);
    List<Round> rounds = new ArrayList<>(generateSetupRounds(random, settings, sampler));
    // The minimum of two samples keeps most races short.
    rounds.add(
        generateRound(
            random,
            sampler,
            2 + Math.min(random.nextInt(maxRaceLength - 1), random.nextInt(maxRaceLength - 1))));
    while (rounds.size() < 12 && random.nextInt(5) < 2) {
      rounds.add(generateRound(random, sampler, 1 + random.nextInt(2)));
    }
    return new Scenario(settings, rounds);
  }

  private PoolSettings generateSettings(SplittableRandom random) {
    PoolSettings defaults = capabilities.roundKeepAlive(PoolSettings.DEFAULT);
    int max =
        capabilities.readsSetting(SettingKey.MAX) ? pickRandom(random, MAX_SIZES) : defaults.max();
    int core =
        capabilities.readsSetting(SettingKey.CORE)
            ? pickRandom(random, List.of(0, 1, 1, max, random.nextInt(max + 1)))
            : defaults.core();
    int queueCapacity =
        capabilities.readsSetting(SettingKey.QUEUE_CAPACITY)
            ? pickRandom(random, QUEUE_CAPACITIES)
            : defaults.queueCapacity();
    PoolSettings settings = defaults.withSizes(core, max, queueCapacity);
    // Sleeps and delays are measured in keep-alives, so this matters even if the pool has none.
    if (random.nextInt(8) == 0) {
      settings = settings.withKeepAlive(pickRandom(random, KEEP_ALIVES));
    } else if (!capabilities.ownTimeouts().isEmpty() && random.nextBoolean()) {
      settings =
          settings.withKeepAlive(pickRandom(random, List.copyOf(capabilities.ownTimeouts())));
    }
    if (capabilities.readsSetting(SettingKey.REJECTION) && random.nextInt(5) < 2) {
      settings = settings.withRejection(pickRandom(random, List.of(Rejection.values())));
    }
    return capabilities.findNearestSettings(settings);
  }

  /** Returns each size that a scenario may request, and each policy and keep-alive on their own. */
  static List<PoolSettings> listRequestedSettings(SubjectCapabilities capabilities) {
    PoolSettings defaults = capabilities.roundKeepAlive(PoolSettings.DEFAULT);
    List<PoolSettings> requested = new ArrayList<>();
    for (int max : MAX_SIZES) {
      for (int core = 0; core <= max; core++) {
        for (int queueCapacity : QUEUE_CAPACITIES) {
          requested.add(defaults.withSizes(core, max, queueCapacity));
        }
      }
    }
    Stream.of(Rejection.values()).map(defaults::withRejection).forEach(requested::add);
    Stream.concat(KEEP_ALIVES.stream(), capabilities.ownTimeouts().stream())
        .map(defaults::withKeepAlive)
        .forEach(requested::add);
    return requested.stream().map(capabilities::findNearestSettings).distinct().toList();
  }

  /**
   * Returns rounds that leave the pool new, or with workers and queued tasks, busy or idle again.
   */
  private List<Round> generateSetupRounds(
      SplittableRandom random, PoolSettings settings, OperationSampler sampler) {
    int capacity =
        settings.max()
            + (capabilities.readsSetting(SettingKey.QUEUE_CAPACITY) ? settings.queueCapacity() : 1);
    int fillTaskCount = capacity <= MAX_PREPARATION_TASKS ? capacity : settings.max() + 1;
    int taskCount =
        pickRandom(
            random,
            List.of(
                0, 0, 0, 1, 1, fillTaskCount, fillTaskCount, random.nextInt(fillTaskCount + 1)));
    List<Round> rounds = new ArrayList<>();
    for (int i = 0; i < taskCount; i++) {
      Operation submission =
          random.nextInt(4) == 0
              ? sampler.sampleOperation(ScenarioGenerator::isNonBlockingSubmission)
              : sampler.recordOperation(new Execute(TaskKind.BLOCK));
      rounds.add(Round.of(ClientId.A, List.of(submission)));
    }
    if (taskCount > 0 && random.nextInt(3) == 0) {
      rounds.add(Round.of(ClientId.A, List.of(sampler.recordOperation(ReleaseLatches.ALL))));
    }
    return rounds;
  }

  private static boolean isNonBlockingSubmission(Operation operation) {
    return operation instanceof SubmissionOperation submission && !submission.waitsForTasks();
  }

  private Round generateRound(
      SplittableRandom random, OperationSampler sampler, int operationCount) {
    int clientCount = Math.min(operationCount, pickRandom(random, List.of(1, 2, 2, 2, 3, 3)));
    Map<ClientId, List<Operation>> operationsByClient = new EnumMap<>(ClientId.class);
    for (int i = 0; i < operationCount; i++) {
      ClientId client =
          List.of(ClientId.values()).get(i < clientCount ? i : random.nextInt(clientCount));
      List<Operation> clientOperations =
          operationsByClient.computeIfAbsent(client, unused -> new ArrayList<>());
      Operation nextOperation = sampler.sampleOperation(operation -> true);
      clientOperations.add(nextOperation);
      // These operations only affect a following call on the pool, so add one.
      if (nextOperation instanceof Sleep
          || nextOperation instanceof ThreadFactoryFault
          || nextOperation.equals(new InterruptClient(client))) {
        clientOperations.add(sampler.sampleOperation(Operation::callsPool));
      }
    }
    return new Round(operationsByClient);
  }

  private static <T> T pickRandom(SplittableRandom random, List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
