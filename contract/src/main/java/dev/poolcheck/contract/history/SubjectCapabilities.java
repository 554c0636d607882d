package dev.poolcheck.contract.history;

import dev.poolcheck.contract.operation.Execute;
import dev.poolcheck.contract.operation.Operation;
import dev.poolcheck.contract.operation.SubmissionOperation;
import dev.poolcheck.contract.operation.ThreadFactoryFault;
import dev.poolcheck.contract.scenario.AcceptedSettings;
import dev.poolcheck.contract.scenario.PoolSettings;
import dev.poolcheck.contract.scenario.Scenario;
import java.io.Serializable;
import java.time.Duration;
import java.util.Collections;
import java.util.Set;
import java.util.TreeSet;

/**
 * The detected capabilities of a subject.
 *
 * @param readSettings the settings that it reads
 * @param unsupportedVerbs the verbs of the operations that it does not support
 * @param ownTimeouts the timeouts of its idle threads that no setting controls
 * @param acceptedSettings the settings that scenarios may give it
 */
public record SubjectCapabilities(
    Set<SettingKey> readSettings,
    Set<String> unsupportedVerbs,
    Set<Duration> ownTimeouts,
    AcceptedSettings acceptedSettings)
    implements Serializable {
  public SubjectCapabilities {
    readSettings = Set.copyOf(readSettings);
    unsupportedVerbs = Set.copyOf(unsupportedVerbs);
    ownTimeouts = Collections.unmodifiableSet(new TreeSet<>(ownTimeouts));
  }

  /** For a subject that accepts all settings. */
  public SubjectCapabilities(
      Set<SettingKey> readSettings, Set<String> unsupportedVerbs, Set<Duration> ownTimeouts) {
    this(readSettings, unsupportedVerbs, ownTimeouts, AcceptedSettings.ALL);
  }

  /** Returns {@code settings}, with the keep-alive in whole seconds if the subject reads it. */
  public PoolSettings roundKeepAlive(PoolSettings settings) {
    return readsSetting(SettingKey.KEEP_ALIVE) ? settings.withWholeSecondKeepAlive() : settings;
  }

  /** Returns the settings nearest to {@code requested} that the subject accepts and honours. */
  public PoolSettings findNearestSettings(PoolSettings requested) {
    PoolSettings nearest = acceptedSettings.findNearest(requested);
    return readsSetting(SettingKey.KEEP_ALIVE)
        ? nearest
        : nearest.withKeepAlive(requested.keepAlive());
  }

  public boolean readsSetting(SettingKey setting) {
    return readSettings.contains(setting);
  }

  public boolean supports(Operation operation) {
    if (operation instanceof ThreadFactoryFault) {
      return readsSetting(SettingKey.THREADS);
    }
    return (operation instanceof Execute || !unsupportedVerbs.contains(operation.getVerb()))
        && (!(operation instanceof SubmissionOperation submission)
            || submission.task().getCallback().map(this::supports).orElse(true));
  }

  /** Returns true if the subject supports every operation of {@code scenario}. */
  public boolean supports(Scenario scenario) {
    return scenario.getOperations().stream().allMatch(this::supports);
  }
}
