package dev.poolcheck.junit;

import dev.poolcheck.audit.run.InvalidInputException;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** The class path from which the forked JVMs load the subject and its libraries. */
final class TestClassPath {
  private TestClassPath() {}

  /**
   * Surefire starts its JVM on a jar that holds only a manifest, and then writes the real entries
   * into {@code java.class.path}. If a runner leaves such a jar in that property, the forked JVMs'
   * class loaders follow its manifest.
   */
  static List<String> getEntries() {
    if (!ClassLoader.getSystemClassLoader().equals(TestClassPath.class.getClassLoader())
        || System.getProperty("jdk.module.path") != null) {
      throw new InvalidInputException(
          "poolcheck starts JVMs on java.class.path, and the tests were not loaded from it;"
              + " in Surefire, set useModulePath to false, and leave forkCount above 0");
    }
    // Build tools list directories that do not exist, such as target/classes with no main sources.
    return Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
        .filter(entry -> !entry.isEmpty() && Files.exists(Path.of(entry)))
        .toList();
  }
}
