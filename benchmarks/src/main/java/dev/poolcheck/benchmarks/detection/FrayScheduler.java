package dev.poolcheck.benchmarks.detection;

/** Fray's strategies: partial-order sampling, probabilistic concurrency testing, random walk. */
public enum FrayScheduler {
  POS,
  PCT,
  RANDOM;

  public static final String PROPERTY = "poolcheck.fray";
}
