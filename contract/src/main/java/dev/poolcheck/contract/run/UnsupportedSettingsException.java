package dev.poolcheck.contract.run;

import dev.poolcheck.contract.history.SettingKey;
import java.util.Set;

/** The subject rejects the scenario's settings. */
public final class UnsupportedSettingsException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final SettingKey[] readSettings;

  UnsupportedSettingsException(IllegalArgumentException cause, Set<SettingKey> readSettings) {
    super("create threw " + cause, cause);
    this.readSettings = readSettings.toArray(SettingKey[]::new);
  }

  /** Returns the settings that {@code create} read before it threw. */
  public Set<SettingKey> getReadSettings() {
    return Set.of(readSettings);
  }
}
