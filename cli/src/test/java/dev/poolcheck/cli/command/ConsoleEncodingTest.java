package dev.poolcheck.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcheck.audit.results.ResultFixtures;
import dev.poolcheck.audit.run.ResultWriter;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConsoleEncodingTest {
  private static final String TEXT = "größe→线程";

  @TempDir Path directory;

  @Test
  void consoleAndReportsAreUtf8InTheCLocale() throws Exception {
    Path shard = directory.resolve("shard");
    Path outputDirectory = directory.resolve("out");
    ResultWriter.writeResults(ResultFixtures.createAuditResultsWithText(TEXT), shard);
    var builder =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-cp",
            System.getProperty("java.class.path"),
            Main.class.getName(),
            "merge",
            shard.toString(),
            "--out=" + outputDirectory);
    builder.environment().put("LC_ALL", "C");

    Process merge = builder.redirectErrorStream(true).start();

    assertThat(new String(merge.getInputStream().readAllBytes(), UTF_8)).contains(TEXT);
    merge.waitFor();
    assertThat(outputDirectory.resolve("REPORT.md")).content(UTF_8).contains(TEXT);
  }
}
