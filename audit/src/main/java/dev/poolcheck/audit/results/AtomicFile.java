package dev.poolcheck.audit.results;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;

/** Replaces a file atomically, so that a reader sees either the old or the new content. */
public final class AtomicFile {
  private AtomicFile() {}

  public static void writeAtomically(Path file, String text) throws IOException {
    Files.createDirectories(file.toAbsolutePath().getParent());
    // Files.createTempFile would make the file readable only by its owner.
    Path tempFile = file.resolveSibling("." + UUID.randomUUID() + ".tmp");
    try {
      // Files.writeString would throw on a lone surrogate, which a subject's message may contain.
      Files.write(tempFile, text.getBytes(UTF_8), CREATE_NEW);
      Files.move(tempFile, file, ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(tempFile);
    }
  }
}
