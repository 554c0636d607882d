package dev.poolcheck.stress.runner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcheck.Settings;
import dev.poolcheck.Subject;
import dev.poolcheck.contract.history.History;
import dev.poolcheck.contract.history.SettingKey;
import dev.poolcheck.contract.load.SubjectSpec;
import dev.poolcheck.contract.scenario.PoolSettings;
import dev.poolcheck.contract.scenario.Scenario;
import dev.poolcheck.contract.search.KeepAliveProbe;
import dev.poolcheck.stress.environment.StressTrialRunner;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class KeepAliveScalingTest {
  private static final KeepAliveScaling UNSCALED = new KeepAliveScaling(false, Set.of());

  /** With core thread timeout, the JDK's pool rejects a keep-alive that was truncated to 0. */
  static final class WholeSecondsSubject implements Subject {
    @Override
    public Executor create(Settings settings) {
      var pool =
          new ThreadPoolExecutor(
              1,
              1,
              settings.keepAlive().toSeconds(),
              TimeUnit.SECONDS,
              new ArrayBlockingQueue<>(1));
      pool.allowCoreThreadTimeOut(true);
      return pool;
    }
  }

  @Test
  void subjectThatTruncatesGetsScenarioKeepAliveOnRealThreads() {
    LoadedSubject subject =
        LoadedSubject.load(SubjectSpec.builtIn(WholeSecondsSubject.class.getName()));

    History history =
        subject.runTrial(Scenario.parse("pool keep-alive=60s\nA: submit, get"), UNSCALED).result();

    assertThat(KeepAliveProbe.allowsFractionalKeepAlive(subject::runProbe, PoolSettings.DEFAULT))
        .isFalse();
    assertThat(history.getRuns()).hasSize(1);
    assertThat(history.readsSetting(SettingKey.KEEP_ALIVE))
        .as("rules measure the keep-alive")
        .isFalse();
  }

  @Test
  void onlyTrialsThatTestShortKeepAliveWaitForIt() {
    Scenario plain = Scenario.parse("pool keep-alive=1s\nA: execute");
    Scenario sleeping = Scenario.parse("pool keep-alive=1s\nA: execute, sleep");

    assertThat(UNSCALED.getTimeUnit(plain)).isEqualTo(StressTrialRunner.KEEP_ALIVE);
    assertThat(UNSCALED.getTimeUnit(sleeping)).isEqualTo(Duration.ofSeconds(1));
    assertThat(UNSCALED.getTimeUnit(sleeping.withKeepAlive(Duration.ofMinutes(1))))
        .isEqualTo(StressTrialRunner.KEEP_ALIVE);
    assertThat(new KeepAliveScaling(false, Set.of("idle-workers-retire")).getTimeUnit(plain))
        .isEqualTo(Duration.ofSeconds(1));
  }

  @Test
  void jobForManyRulesDoesNotWaitForKeepAliveInEveryTrial() {
    var scaling = new KeepAliveScaling(false, Set.of("idle-workers-retire", "no-deadlock"));

    assertThat(scaling.getTimeUnit(Scenario.parse("pool keep-alive=1s\nA: execute")))
        .isEqualTo(StressTrialRunner.KEEP_ALIVE);
  }
}
