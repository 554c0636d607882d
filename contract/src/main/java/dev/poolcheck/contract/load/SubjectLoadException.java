package dev.poolcheck.contract.load;

import org.jspecify.annotations.Nullable;

/** The named class is missing, is not a subject or cannot be constructed. */
public final class SubjectLoadException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  SubjectLoadException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
