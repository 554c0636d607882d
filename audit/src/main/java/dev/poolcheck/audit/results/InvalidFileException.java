package dev.poolcheck.audit.results;

import java.io.IOException;
import java.nio.file.Path;

/** Thrown for an unreadable or invalid file. The one-line message names the file and the cause. */
public final class InvalidFileException extends IOException {
  private static final long serialVersionUID = 1;

  InvalidFileException(Path file, String cause) {
    super(file + ": " + cause);
  }
}
