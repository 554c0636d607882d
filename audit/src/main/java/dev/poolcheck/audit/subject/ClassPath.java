package dev.poolcheck.audit.subject;

import dev.poolcheck.audit.run.InvalidInputException;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Parses class paths in the syntax of {@code java -cp}. */
public final class ClassPath {
  private ClassPath() {}

  /** Returns the entries of {@code classPaths}, with {@code directory/*} expanded to its jars. */
  static List<Path> expandEntries(List<String> classPaths) throws IOException {
    List<Path> entries = new ArrayList<>();
    for (String entry : String.join(File.pathSeparator, classPaths).split(File.pathSeparator, -1)) {
      if (entry.equals("*") || entry.endsWith("/*") || entry.endsWith(File.separator + "*")) {
        try (Stream<Path> files =
            Files.list(resolveExistingPath(entry.substring(0, entry.length() - 1)))) {
          files.filter(ClassPath::isJar).sorted().forEach(entries::add);
        }
      } else if (!entry.isEmpty()) {
        entries.add(resolveExistingPath(entry));
      }
    }
    return entries;
  }

  /** Returns the jar or directory from which {@code type}, a class of poolcheck, was loaded. */
  public static Path getCodeSource(Class<?> type) {
    try {
      return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }

  private static boolean isJar(Path file) {
    return file.toString().toLowerCase(Locale.ROOT).endsWith(".jar");
  }

  private static Path resolveExistingPath(String entry) {
    Path path = Path.of(entry).toAbsolutePath().normalize();
    if (!Files.exists(path)) {
      throw new InvalidInputException(
          "the class path has %s, but there is no such file or directory as %s"
              .formatted(entry, path));
    }
    return path;
  }
}
