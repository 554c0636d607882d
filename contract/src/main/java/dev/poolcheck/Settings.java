package dev.poolcheck;

import java.time.Duration;
import java.util.concurrent.ThreadFactory;

/** The pool configuration of one trial. The harness records which settings a subject reads. */
public interface Settings {
  /** Workers that keep-alive must not retire; from 0 to {@link #max}. */
  int core();

  /** The maximum number of tasks that run at once; at least 1. */
  int max();

  /**
   * How long a surplus worker may stay idle; at least 1 ms. A subject may convert it to seconds.
   */
  Duration keepAlive();

  /** The maximum number of queued tasks; at least 1. */
  int queueCapacity();

  /** A factory whose threads the harness tracks, and into which it injects delays and failures. */
  ThreadFactory threads();

  /** The rejection policy, for pools that offer a choice. */
  Rejection rejection();
}
