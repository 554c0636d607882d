package dev.poolcheck.contract.run;

import org.jspecify.annotations.Nullable;

/** The subject could not create a pool. */
public class PoolCreationException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public PoolCreationException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
