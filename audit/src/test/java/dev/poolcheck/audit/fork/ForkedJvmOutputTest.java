package dev.poolcheck.audit.fork;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.poolcheck.audit.results.CredentialMasker;
import dev.poolcheck.audit.run.TempDirectory;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

class ForkedJvmOutputTest {
  @Test
  @DisabledOnOs(OS.WINDOWS)
  void outputIsUtf8AndMaskedInTheCLocale() throws IOException {
    ForkRequest<Long> printAndExit =
        () -> {
          System.out.println("größe " + System.getProperty("api.token"));
          System.err.println("线程");
          Runtime.getRuntime().halt(1);
          return 0L;
        };
    try (var tempDirectory = new TempDirectory();
        var jvmClient =
            new ForkedJvmClient(
                List.of("env", "LC_ALL=C"),
                List.of("-Dapi.token=abcdef"),
                tempDirectory.getPath())) {
      assertThatThrownBy(() -> jvmClient.sendRequest(printAndExit, Duration.ofMinutes(2)))
          .hasMessageContaining("größe ***\n线程");
    }
  }

  @Test
  void truncationLeavesNoSuffixOfACredential() throws InterruptedException {
    String token = "a" + "z".repeat(2000);
    byte[] output = ("x".repeat(200_000) + token + " end").getBytes(UTF_8);

    assertThat(readTail(new ByteArrayInputStream(output), "-Dtoken=" + token))
        .endsWith("x*** end")
        .doesNotContain("z");
  }

  @Test
  void characterSplitBetweenReadsIsDecoded() throws InterruptedException {
    byte[] output = "é".getBytes(UTF_8);
    var split =
        new SequenceInputStream(
            new ByteArrayInputStream(output, 0, 1), new ByteArrayInputStream(output, 1, 1));

    assertThat(readTail(split)).isEqualTo("é");
  }

  private static String readTail(InputStream output, String... jvmArgs)
      throws InterruptedException {
    var tail = new OutputTail(output, new CredentialMasker(List.of(jvmArgs)), () -> {});
    tail.startReader();
    return tail.getTail();
  }
}
