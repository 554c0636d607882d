package dev.poolcheck.cli.dist;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NoticeWriterTest {
  private record ProcessResult(int exitCode, String output) {}

  @TempDir Path directory;

  @Test
  void writesLicenseTextAndEmbeddedNoticesOfThirdPartyJarsOnly() throws Exception {
    writeJar("lib/alpha-jdk8-1.0.jar", "META-INF/NOTICE", "alpha/License.class");
    writeJar("lib/pool-0.1.0.jar", "META-INF/maven/dev.poolcheck/pool/pom.xml");

    assertThat(runWriter("alpha-jdk8 | MIT | alpha-repository"))
        .extracting(ProcessResult::exitCode)
        .isEqualTo(0);

    assertThat(directory.resolve("out/texts/MIT.txt")).hasContent("licenses/MIT.txt");
    assertThat(directory.resolve("out/notices/alpha-jdk8-1.0/META-INF/NOTICE"))
        .hasContent("META-INF/NOTICE");
    assertThat(Files.readString(directory.resolve("out/THIRD-PARTY.txt")))
        .startsWith("These libraries are bundled.")
        .contains("\nalpha-jdk8-1.0.jar", "texts/MIT.txt", "alpha-repository")
        .doesNotContain("pool-0.1.0", "License.class");
  }

  @Test
  void failsAndNamesEachJarWithAnIncompleteNotice() throws Exception {
    for (String name : new String[] {"unlisted", "unknown", "anonymous", "copyleft"}) {
      writeJar("lib/" + name + "-1.0.jar", "Main.class");
    }

    ProcessResult result =
        runWriter(
            """
            unknown | Custom | repository
            anonymous | MIT | repository
            copyleft | MPL-2.0 | repository
            """);

    assertThat(result.exitCode()).isEqualTo(1);
    assertThat(result.output())
        .contains(
            "unlisted-1.0.jar has no notice",
            "unknown-1.0.jar has no licence text",
            "anonymous-1.0.jar has no copyright notice",
            "sources/copyleft-1.0-sources.jar is missing");
  }

  private ProcessResult runWriter(String table) throws IOException, InterruptedException {
    Files.writeString(directory.resolve("libraries.txt"), table);
    writeJar("texts.jar", "licenses/MIT.txt", "licenses/MPL-2.0.txt");
    Process writer =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                Path.of("src/dist/licenses/NoticeWriter.java").toAbsolutePath().toString(),
                "libraries.txt",
                "lib",
                "texts.jar",
                "out",
                "These libraries are bundled.")
            .directory(directory.toFile())
            .redirectErrorStream(true)
            .start();
    String output = new String(writer.getInputStream().readAllBytes(), UTF_8);
    return new ProcessResult(writer.waitFor(), output);
  }

  /** The content of each entry is its name. */
  private void writeJar(String relativePath, String... entryNames) throws IOException {
    Path jar = directory.resolve(relativePath);
    Files.createDirectories(jar.getParent());
    try (var zip = new ZipOutputStream(Files.newOutputStream(jar))) {
      for (String name : entryNames) {
        zip.putNextEntry(new ZipEntry(name));
        zip.write(name.getBytes(UTF_8));
      }
    }
  }
}
