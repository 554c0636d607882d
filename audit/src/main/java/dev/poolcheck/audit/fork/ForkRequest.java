package dev.poolcheck.audit.fork;

import java.io.Serializable;

/** A computation that runs in a forked JVM. The request and its result must be serializable. */
public interface ForkRequest<R> extends Serializable {
  /** Runs on the main thread of the forked JVM. */
  R execute() throws Exception;
}
