package dev.poolcheck.stress.engine;

/** What ends the measured iteration of a forked JVM. */
public enum TerminationMode {
  /** jcstress ends it when the fork's budget is spent. */
  BY_JCSTRESS,
  /**
   * The test calls {@link ForkContext#endIteration}, after at most about twice the fork's budget.
   */
  BY_TEST
}
