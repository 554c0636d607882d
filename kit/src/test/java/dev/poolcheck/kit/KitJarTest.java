package dev.poolcheck.kit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Checks the packaged jar. The build of {@code examples/junit-kit} checks its dependencies. */
class KitJarTest {
  private static final String BUNDLE_DIRECTORY = "META-INF/poolcheck/";

  private JarFile jar;

  @BeforeEach
  void openJar() throws IOException {
    jar = new JarFile(System.getProperty("kit.jar"));
  }

  @AfterEach
  void closeJar() throws IOException {
    jar.close();
  }

  @Test
  void everyEntryIsInAPoolcheckNamespace() {
    List<String> foreignNames =
        jar.stream()
            .filter(entry -> !entry.isDirectory())
            .map(entry -> entry.getName().replaceFirst("^META-INF/versions/\\d+/", ""))
            .filter(name -> !name.startsWith("dev/poolcheck/"))
            .filter(name -> !name.startsWith(BUNDLE_DIRECTORY))
            .toList();

    assertThat(foreignNames).containsExactly(JarFile.MANIFEST_NAME);
  }

  @Test
  void jcstressIsNotRelocated() {
    assertThat(jar.stream().map(JarEntry::getName))
        .filteredOn(name -> name.startsWith("dev/poolcheck/shaded/"))
        .isNotEmpty()
        .noneMatch(name -> name.contains("jcstress"));
  }

  @Test
  void nestedJarsAreUnmodifiedAndHaveNotices() throws IOException {
    String notices = new String(readEntry(BUNDLE_DIRECTORY + "licenses/THIRD-PARTY.txt"), UTF_8);
    List<String> nestedJars =
        List.of(
            new String(readEntry(BUNDLE_DIRECTORY + "jcstress-class-path.txt"), UTF_8).split(","));

    assertThat(nestedJars).anyMatch(name -> name.contains("jcstress-core"));
    for (String nestedJar : nestedJars) {
      String fileName = Path.of(nestedJar).getFileName().toString();
      assertThat(readEntry(nestedJar)).isEqualTo(Files.readAllBytes(findDependency(fileName)));
      assertThat(notices).contains(fileName);
    }
  }

  private byte[] readEntry(String name) throws IOException {
    return jar.getInputStream(jar.getEntry(name)).readAllBytes();
  }

  private static Path findDependency(String fileName) {
    return Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
        .map(Path::of)
        .filter(entry -> entry.endsWith(fileName))
        .findFirst()
        .orElseThrow();
  }
}
