package dev.poolcheck.contract.run;

import dev.poolcheck.Rejection;
import dev.poolcheck.Settings;
import dev.poolcheck.contract.history.HistoryRecorder;
import dev.poolcheck.contract.history.SettingKey;
import dev.poolcheck.contract.scenario.PoolSettings;
import java.time.Duration;
import java.util.concurrent.ThreadFactory;

/** Gives a subject the scenario's settings, and records which it reads. */
record RecordingSettings(
    PoolSettings values, Duration timeUnit, HistoryRecorder recorder, ThreadFactory factory)
    implements Settings {
  @Override
  public int core() {
    return recordRead(SettingKey.CORE, values.core());
  }

  @Override
  public int max() {
    return recordRead(SettingKey.MAX, values.max());
  }

  @Override
  public Duration keepAlive() {
    // The rules measure idle time in timeUnit, so they apply only if it is the pool's keep-alive.
    Duration keepAlive = values.keepAlive();
    return keepAlive.equals(timeUnit) ? recordRead(SettingKey.KEEP_ALIVE, keepAlive) : keepAlive;
  }

  @Override
  public int queueCapacity() {
    return recordRead(SettingKey.QUEUE_CAPACITY, values.queueCapacity());
  }

  @Override
  public ThreadFactory threads() {
    return recordRead(SettingKey.THREADS, factory);
  }

  @Override
  public Rejection rejection() {
    return recordRead(SettingKey.REJECTION, values.rejection());
  }

  private <T> T recordRead(SettingKey setting, T value) {
    recorder.recordSettingRead(setting);
    return value;
  }
}
