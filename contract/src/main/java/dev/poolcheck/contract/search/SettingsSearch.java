package dev.poolcheck.contract.search;

import dev.poolcheck.Rejection;
import dev.poolcheck.contract.history.History;
import dev.poolcheck.contract.history.SettingKey;
import dev.poolcheck.contract.run.PoolCreationException;
import dev.poolcheck.contract.run.UnsupportedSettingsException;
import dev.poolcheck.contract.scenario.PoolSettings;
import dev.poolcheck.contract.scenario.Scenario;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the settings that a subject's {@code create} accepts, by running scenarios without rounds.
 * The outcome of {@code create} depends only on the settings that it read, so one call decides all
 * candidates that agree on those.
 */
final class SettingsSearch {
  private static final List<Integer> MAX_SIZES = List.of(1, 2, 3, 4, 5, 6, 8, 10, 16, 32, 64);
  private static final List<Integer> QUEUE_CAPACITIES =
      List.of(1, 2, 3, 4, 8, 10, 16, 32, 64, 100, 128, 256, 1024, 65536);
  private static final PoolSettings PREFERRED = PoolSettings.DEFAULT.withWholeSecondKeepAlive();
  private static final List<Duration> KEEP_ALIVES =
      List.of(PREFERRED.keepAlive(), Duration.ofMinutes(1), PoolSettings.DEFAULT.keepAlive());

  private final Function<Scenario, History> runTrial;

  /** For each set of settings that a call of create read: its outcome by their values. */
  private final Map<Set<SettingKey>, Map<List<Object>, Boolean>> outcomes = new LinkedHashMap<>();

  private @Nullable UnsupportedSettingsException firstException;

  SettingsSearch(Function<Scenario, History> runTrial) {
    this.runTrial = runTrial;
  }

  /**
   * Returns the accepted settings that are nearest to the defaults.
   *
   * @throws PoolCreationException if {@code create} accepts no candidate, or fails in another way
   */
  PoolSettings findDefaultSettings() {
    if (isAccepted(PREFERRED)) {
      return PREFERRED;
    }
    for (Duration keepAlive : KEEP_ALIVES) {
      for (Rejection rejection : Rejection.values()) {
        Optional<PoolSettings> accepted =
            listSizeCandidates(PREFERRED.withKeepAlive(keepAlive).withRejection(rejection))
                .filter(this::isAccepted)
                .findFirst();
        if (accepted.isPresent()) {
          return accepted.get();
        }
      }
    }
    throw new PoolCreationException(
        "%s, and accepted none of the other settings tried: max in %s, queueCapacity in %s, several values of core and keepAlive, and each rejection policy"
            .formatted(
                Objects.requireNonNull(firstException).getMessage(), MAX_SIZES, QUEUE_CAPACITIES),
        firstException);
  }

  /**
   * Returns the sizes nearest to {@code requested} that are accepted with the rest of {@code
   * defaults}.
   */
  PoolSettings findNearestSizes(PoolSettings requested, PoolSettings defaults) {
    PoolSettings target =
        defaults.withSizes(requested.core(), requested.max(), requested.queueCapacity());
    return isRejected(target)
        ? listSizeCandidates(target)
            .filter(candidate -> !isRejected(candidate))
            .findFirst()
            .orElse(defaults)
        : target;
  }

  /**
   * Returns the accepted combinations of the sizes of {@code requested}, or else of the nearest
   * accepted sizes, with each policy and keep-alive. Empty if {@code create} rejects none of {@code
   * requested}, which spares most subjects the several hundred combinations.
   */
  List<PoolSettings> listAcceptedSettings(
      Collection<PoolSettings> requested, PoolSettings defaults) {
    if (firstException == null && requested.stream().noneMatch(this::isRejected)) {
      return List.of();
    }
    Set<PoolSettings> sizes = new LinkedHashSet<>(List.of(defaults));
    Set<Duration> keepAlives = new LinkedHashSet<>(List.of(defaults.keepAlive()));
    for (PoolSettings settings : requested) {
      sizes.add(defaults.withSizes(settings.core(), settings.max(), settings.queueCapacity()));
      keepAlives.add(settings.keepAlive());
    }
    List.copyOf(sizes).forEach(size -> sizes.add(findNearestSizes(size, defaults)));
    List<PoolSettings> candidates = new ArrayList<>();
    for (Duration keepAlive : keepAlives) {
      for (Rejection rejection : Rejection.values()) {
        sizes.forEach(
            size -> candidates.add(size.withKeepAlive(keepAlive).withRejection(rejection)));
      }
    }
    return candidates.stream().filter(candidate -> !isRejected(candidate)).toList();
  }

  /** Returns {@code target} with every candidate size, nearest first. */
  private static Stream<PoolSettings> listSizeCandidates(PoolSettings target) {
    List<PoolSettings> candidates = new ArrayList<>();
    for (int max : MAX_SIZES) {
      IntStream.of(0, 1, 2, 3, 4, max / 2, max)
          .filter(core -> core <= max)
          .distinct()
          .forEach(
              core ->
                  QUEUE_CAPACITIES.forEach(
                      queue -> candidates.add(target.withSizes(core, max, queue))));
    }
    return candidates.stream().sorted(Comparator.comparingDouble(target::getDistanceTo));
  }

  /**
   * Another failure of {@code create} is not a rejection: the trial that encounters it reports it.
   */
  private boolean isRejected(PoolSettings settings) {
    try {
      return !isAccepted(settings);
    } catch (PoolCreationException e) {
      return false;
    }
  }

  private boolean isAccepted(PoolSettings settings) {
    for (var entry : outcomes.entrySet()) {
      Boolean outcome = entry.getValue().get(getValues(settings, entry.getKey()));
      if (outcome != null) {
        return outcome;
      }
    }
    Set<SettingKey> readSettings;
    boolean isAccepted = true;
    try {
      readSettings =
          runTrial.apply(new Scenario(settings, List.of())).getCapabilities().readSettings();
    } catch (UnsupportedSettingsException e) {
      readSettings = e.getReadSettings();
      isAccepted = false;
      firstException = Objects.requireNonNullElse(firstException, e);
    }
    outcomes
        .computeIfAbsent(readSettings, unused -> new HashMap<>())
        .put(getValues(settings, readSettings), isAccepted);
    return isAccepted;
  }

  private static List<Object> getValues(PoolSettings settings, Set<SettingKey> keys) {
    return keys.stream().sorted().map(key -> getValue(settings, key)).toList();
  }

  private static Object getValue(PoolSettings settings, SettingKey key) {
    return switch (key) {
      case CORE -> settings.core();
      case MAX -> settings.max();
      case KEEP_ALIVE -> settings.keepAlive();
      case QUEUE_CAPACITY -> settings.queueCapacity();
      case REJECTION -> settings.rejection();
      case THREADS -> key; // The factory does not vary.
    };
  }
}
