package dev.poolcheck.contract.scenario;

import java.io.Serializable;
import java.util.Comparator;
import java.util.List;

/**
 * The settings for which a subject creates the pool that they describe.
 *
 * @param verified settings that {@code create} accepted; empty if it rejected none that was tried
 * @param allowsFractionalKeepAlive false if the subject may truncate the keep-alive to seconds
 */
public record AcceptedSettings(List<PoolSettings> verified, boolean allowsFractionalKeepAlive)
    implements Serializable {
  public static final AcceptedSettings ALL = new AcceptedSettings(List.of(), true);

  public AcceptedSettings {
    verified = List.copyOf(verified);
  }

  /** Returns the accepted settings that are nearest to {@code requested}. */
  public PoolSettings findNearest(PoolSettings requested) {
    PoolSettings target =
        allowsFractionalKeepAlive ? requested : requested.withWholeSecondKeepAlive();
    return verified.stream().min(Comparator.comparingDouble(target::getDistanceTo)).orElse(target);
  }
}
