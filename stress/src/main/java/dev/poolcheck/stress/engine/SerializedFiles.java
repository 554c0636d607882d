package dev.poolcheck.stress.engine;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** Transfers objects between the JVMs of one launch as files in Java serialization format. */
public final class SerializedFiles {
  private SerializedFiles() {}

  /** Creates a uniquely named subdirectory of {@code tempDirectory}. */
  public static Path createDirectory(Path tempDirectory) {
    try {
      return Files.createTempDirectory(Files.createDirectories(tempDirectory), "jcstress-")
          .toAbsolutePath();
    } catch (IOException e) {
      throw new UncheckedIOException("cannot create a directory in " + tempDirectory, e);
    }
  }

  /** Replaces {@code file} atomically, because the writing JVM may be killed at any time. */
  public static void writeObject(Path file, Serializable value) {
    Path partialFile = file.resolveSibling(file.getFileName() + ".partial");
    try {
      try (ObjectOutputStream out = new ObjectOutputStream(Files.newOutputStream(partialFile))) {
        out.writeObject(value);
      }
      Files.move(partialFile, file, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw new UncheckedIOException("cannot write " + file, e);
    }
  }

  public static <T> T readObject(Path file, Class<T> type) {
    try (ObjectInputStream in = new ObjectInputStream(Files.newInputStream(file))) {
      return type.cast(in.readObject());
    } catch (IOException e) {
      throw new UncheckedIOException("cannot read " + file, e);
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException("cannot read " + file, e);
    }
  }
}
