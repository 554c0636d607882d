package dev.poolcheck.stress.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * The jars of jcstress and its dependencies that {@code dev.poolcheck:audit} holds as resources.
 * They go on the class path of the jcstress JVMs only, so the user's project keeps its own
 * versions.
 */
final class BundledLibraries {
  /** Comma-separated resource names, written by the build of the kit module. */
  private static final String INDEX_RESOURCE = "META-INF/poolcheck/jcstress-class-path.txt";

  private BundledLibraries() {}

  /**
   * Copies the jars into {@code directory} and returns their paths. Returns an empty list in the
   * command line, where jcstress is an ordinary dependency.
   */
  static List<Path> extractJars(Path directory) throws IOException {
    ClassLoader loader = BundledLibraries.class.getClassLoader();
    List<Path> jars = new ArrayList<>();
    try (InputStream index = loader.getResourceAsStream(INDEX_RESOURCE)) {
      if (index == null) {
        return jars;
      }
      for (String resource : new String(index.readAllBytes(), UTF_8).strip().split(",", -1)) {
        Path jar = directory.resolve(Path.of(resource).getFileName());
        try (InputStream in = requireNonNull(loader.getResourceAsStream(resource), resource)) {
          Files.copy(in, jar, REPLACE_EXISTING);
        }
        jars.add(jar);
      }
    }
    return jars;
  }
}
