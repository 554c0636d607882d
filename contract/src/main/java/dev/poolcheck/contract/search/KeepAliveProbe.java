package dev.poolcheck.contract.search;

import dev.poolcheck.contract.history.History;
import dev.poolcheck.contract.history.SettingKey;
import dev.poolcheck.contract.history.ThreadSnapshot;
import dev.poolcheck.contract.run.PoolCreationException;
import dev.poolcheck.contract.run.UnsupportedSettingsException;
import dev.poolcheck.contract.scenario.PoolSettings;
import dev.poolcheck.contract.scenario.Scenario;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Tests whether a subject honours a keep-alive below one second: an idle worker must be alive after
 * half of it, and have ended after two. A subject that converts it to seconds fails one of the two.
 */
public final class KeepAliveProbe {
  public static final Duration KEEP_ALIVE = Duration.ofMillis(20);

  /** In a stress test, a delayed snapshot can miss the idle worker. */
  private static final int MAX_REAL_TIME_ATTEMPTS = 3;

  private static final int MAX_TASK_COUNT = 100;

  private KeepAliveProbe() {}

  /**
   * Returns true if the subject honours {@link #KEEP_ALIVE}, or does not read the keep-alive.
   *
   * @param runTrial must not change the scenario's keep-alive
   * @param acceptedSettings tried after the smallest pools that have a surplus worker
   */
  public static boolean allowsFractionalKeepAlive(
      Function<Scenario, History> runTrial, PoolSettings acceptedSettings) {
    return Stream.of(
            acceptedSettings.withSizes(0, 1, 1),
            acceptedSettings.withSizes(1, 2, 1),
            acceptedSettings)
        .distinct()
        .anyMatch(settings -> runProbe(runTrial, createScenario(settings)));
  }

  /** Fills the pool, so that it grows to max, and then leaves it idle. */
  private static Scenario createScenario(PoolSettings settings) {
    int taskCount = Math.min(MAX_TASK_COUNT, settings.max() + settings.queueCapacity());
    return Scenario.parse("A: execute block\n".repeat(taskCount) + "B: open\nB: sleep-half")
        .withSettings(settings.withKeepAlive(KEEP_ALIVE));
  }

  private static boolean runProbe(Function<Scenario, History> runTrial, Scenario scenario) {
    for (int attempt = 0; attempt < MAX_REAL_TIME_ATTEMPTS; attempt++) {
      History history;
      try {
        history = runTrial.apply(scenario);
      } catch (UnsupportedSettingsException | PoolCreationException e) {
        return false;
      }
      if (!history.readsSetting(SettingKey.KEEP_ALIVE) || hasWorkerRetiredOnTime(history)) {
        return true;
      }
      if (history.isExact()) {
        break;
      }
    }
    return false;
  }

  private static boolean hasWorkerRetiredOnTime(History history) {
    List<ThreadSnapshot> roundSnapshots =
        history.getSnapshots().stream()
            .filter(snapshot -> snapshot.phase() == ThreadSnapshot.Phase.AFTER_ROUND)
            .toList();
    ThreadSnapshot afterSleep = roundSnapshots.get(roundSnapshots.size() - 1);
    ThreadSnapshot beforeSleep = roundSnapshots.get(roundSnapshots.size() - 2);
    int idleWorkerCount = history.getWorkersThatRanTasks(afterSleep).size();
    return history.getRuns().stream()
            .allMatch(runTrial -> runTrial.getEndTime() < beforeSleep.time())
        && history
            .findSnapshot(ThreadSnapshot.Phase.AFTER_KEEP_ALIVE)
            .filter(idle -> history.getWorkersThatRanTasks(idle).size() < idleWorkerCount)
            .isPresent();
  }
}
