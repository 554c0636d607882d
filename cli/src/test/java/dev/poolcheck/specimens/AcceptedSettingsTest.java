package dev.poolcheck.specimens;

import static dev.poolcheck.specimens.ExplorerTrials.detectCapabilities;
import static dev.poolcheck.specimens.ExplorerTrials.runTrial;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Named.named;

import dev.poolcheck.Rejection;
import dev.poolcheck.Subject;
import dev.poolcheck.contract.history.SubjectCapabilities;
import dev.poolcheck.contract.run.PoolCreationException;
import dev.poolcheck.contract.scenario.NamedScenarios;
import dev.poolcheck.contract.scenario.PoolSettings;
import dev.poolcheck.contract.scenario.Scenario;
import dev.poolcheck.contract.search.CapabilityDetector;
import dev.poolcheck.contract.search.ScenarioGenerator;
import dev.poolcheck.contract.search.ScenarioShrinker;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class AcceptedSettingsTest {
  static Stream<Named<Predicate<PoolSettings>>> listConstraints() {
    return Stream.of(
        named("max is 1", settings -> settings.max() == 1),
        named("core is 0", settings -> settings.core() == 0),
        named(
            "fixed size of 4 or more",
            settings -> settings.max() >= 4 && settings.core() == settings.max()),
        named(
            "queue is a power of two from 16",
            settings ->
                settings.queueCapacity() >= 16 && Integer.bitCount(settings.queueCapacity()) == 1),
        named("queue is 1000 or more", settings -> settings.queueCapacity() >= 1000),
        named("caller runs", settings -> settings.rejection() == Rejection.CALLER_RUNS),
        named(
            "block needs a core worker",
            settings ->
                settings.rejection() == Rejection.THROW
                    || (settings.rejection() == Rejection.BLOCK && settings.core() > 0)),
        named("keep-alive is a minute or more", settings -> settings.keepAlive().toMinutes() >= 1));
  }

  @ParameterizedTest
  @MethodSource("listConstraints")
  void namedAndGeneratedScenariosHaveAcceptedSettings(Predicate<PoolSettings> constraint) {
    List<Scenario> scenarios =
        listScenarios(detectCapabilities(createSubject(constraint, Duration::toMillis)));

    assertThat(scenarios.stream().map(Scenario::settings).distinct())
        .hasSizeGreaterThan(3)
        .allMatch(constraint);
    assertThat(scenarios).allMatch(scenario -> Scenario.parse(scenario.toText()).equals(scenario));
  }

  @Test
  void adaptScenarioChangesOnlyTheRejectedSetting() {
    SubjectCapabilities capabilities =
        detectCapabilities(createSubject(settings -> settings.core() == 0, Duration::toMillis));
    Scenario scenario = Scenario.parse("pool core=2 max=3 queue=4 rejection=discard\nA: execute");

    assertThat(CapabilityDetector.adaptScenario(scenario, capabilities))
        .contains(
            Scenario.parse(
                "pool core=0 max=3 queue=4 keep-alive=1s rejection=discard\nA: execute"));
  }

  @Test
  void detectionFailsWithCauseIfNoSettingsAreAccepted() {
    Subject subject =
        settings -> {
          throw new IllegalArgumentException("max=" + settings.max());
        };

    assertThatThrownBy(() -> detectCapabilities(subject))
        .isInstanceOf(PoolCreationException.class)
        .hasMessageContainingAll("IllegalArgumentException: max=2", "accepted none");
  }

  static Stream<Named<ToLongFunction<Duration>>> listConversionsToSeconds() {
    return Stream.of(
        named("truncates", keepAlive -> keepAlive.toSeconds() * 1000),
        named("has a minimum", keepAlive -> Math.max(1, keepAlive.toSeconds()) * 1000));
  }

  @ParameterizedTest
  @MethodSource("listConversionsToSeconds")
  void subjectThatConvertsToSecondsGetsOnlyWholeSeconds(ToLongFunction<Duration> toMillis) {
    SubjectCapabilities capabilities =
        detectCapabilities(createSubject(settings -> true, toMillis));

    assertThat(listScenarios(capabilities))
        .allMatch(scenario -> scenario.settings().keepAlive().toMillis() % 1000 == 0);
  }

  @Test
  void subjectThatHonoursMillisecondsAlsoGetsFractionsOfSeconds() {
    SubjectCapabilities capabilities =
        detectCapabilities(createSubject(settings -> true, Duration::toMillis));

    assertThat(listScenarios(capabilities))
        .extracting(scenario -> scenario.settings().keepAlive())
        .contains(Duration.ofMillis(20), Duration.ofMillis(1500), Duration.ofSeconds(1));
  }

  @Test
  void shrinkingKeepsWholeSeconds() {
    Scenario shrunk =
        ScenarioShrinker.shrinkScenario(
            Scenario.parse("pool keep-alive=60s\nA: execute"), candidate -> true);

    assertThat(shrunk.settings().keepAlive()).isEqualTo(Duration.ofSeconds(1));
  }

  @Test
  void scenarioTextWithoutKeepAliveGivesSubject100Milliseconds() {
    Subject subject =
        createSubject(
            settings -> settings.keepAlive().equals(Duration.ofMillis(100)), Duration::toMillis);

    assertThat(runTrial(subject, Scenario.parse("pool core=1 max=1 queue=1\nA: execute")).getRuns())
        .hasSize(1);
  }

  private static List<Scenario> listScenarios(SubjectCapabilities capabilities) {
    Stream<Scenario> named =
        NamedScenarios.getScenariosByName().values().stream()
            .flatMap(scenario -> CapabilityDetector.adaptScenario(scenario, capabilities).stream())
            .flatMap(scenario -> CapabilityDetector.listTimingVariants(scenario, capabilities));
    return Stream.concat(
            named,
            LongStream.range(0, 300)
                .mapToObj(new ScenarioGenerator(1, capabilities)::generateScenario))
        .toList();
  }

  private static Subject createSubject(
      Predicate<PoolSettings> constraint, ToLongFunction<Duration> toMillis) {
    return settings -> {
      var values =
          new PoolSettings(
              settings.core(),
              settings.max(),
              settings.queueCapacity(),
              settings.keepAlive(),
              settings.rejection());
      if (!constraint.test(values)) {
        throw new IllegalArgumentException(values.toString());
      }
      return new ThreadPoolExecutor(
          values.core(),
          values.max(),
          toMillis.applyAsLong(values.keepAlive()),
          TimeUnit.MILLISECONDS,
          new ArrayBlockingQueue<>(values.queueCapacity()));
    };
  }
}
