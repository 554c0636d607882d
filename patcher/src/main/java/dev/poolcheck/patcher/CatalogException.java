package dev.poolcheck.patcher;

/** Thrown for an invalid flaw directory. The message names the file and the cause. */
public final class CatalogException extends RuntimeException {
  private static final long serialVersionUID = 1;

  CatalogException(String message) {
    super(message);
  }
}
