package dev.poolcheck.contract.history;

import dev.poolcheck.contract.stage.ThreadState;
import java.time.Duration;
import java.util.List;

/**
 * The states of the trial's threads at a moment when none was enabled.
 *
 * @param time the logical time
 * @param idleDuration the time since a call last started or ended, or a task last ended
 * @param truncated whether the engine skipped timeouts in the preceding wait or cut it short, so
 *     that unfinished work is no violation
 */
public record ThreadSnapshot(
    Phase phase, long time, Duration idleDuration, List<ThreadState> threads, boolean truncated) {
  /** The phases of a trial, in order. */
  public enum Phase {
    /** Before or after a round. Timeouts may be pending. */
    AFTER_ROUND,
    /** Quiescent after the last round, with latches still closed. */
    LATCHES_CLOSED,
    /** Two keep-alives after the latches were released. */
    AFTER_KEEP_ALIVE,
    /** Quiescent, while the recovery tasks that follow a thread failure are still running. */
    AFTER_RECOVERY,
    /** Quiescent, with every latch released and before the final queries. */
    FINAL_QUIESCENCE,
    /** Quiescent, after the harness queried the futures and the pool. */
    AFTER_FINAL_QUERIES
  }
}
