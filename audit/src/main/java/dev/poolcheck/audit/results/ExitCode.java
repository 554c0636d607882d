package dev.poolcheck.audit.results;

/** The exit codes of every command. {@link RunOutcome} chooses a run's. */
public final class ExitCode {
  public static final int CLEAN = 0;
  public static final int FINDING = 1;
  public static final int BAD_INPUT = 2;

  /** An engine failed, the run or its required suite is incomplete, or a shard is missing. */
  public static final int INCOMPLETE = 3;

  private ExitCode() {}
}
