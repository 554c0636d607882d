package dev.poolcheck.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.poolcheck.Settings;
import dev.poolcheck.Subject;
import dev.poolcheck.audit.results.ResultFiles;
import dev.poolcheck.audit.run.InvalidInputException;
import dev.poolcheck.junit.PoolCheck;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Executor;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CredentialLeakTest {
  private static final String TOKEN = "t0k3n9f8e7d";
  private static final String TOKEN_OPTION = "-Dapi.token=" + TOKEN;
  private static final String URL_OPTION = "-Dcache=redis://me:" + TOKEN + "@cache";

  @TempDir Path outputDirectory;

  static final class EchoingSubject implements Subject {
    @Override
    public Executor create(Settings settings) {
      throw new IllegalStateException("rejected " + System.getProperty("api.token"));
    }
  }

  @Test
  void findingIsMaskedAndReplaysOnlyWithItsCredentials() throws IOException {
    // It fails only with the real token, so a replay with the mask would pass.
    String expression =
        """
        (Executor) task -> {
          String token = System.getProperty("api.token");
          if (token.length() > 3) throw new IllegalStateException(token);
          task.run();
        }
        """;

    CommandResult audit =
        runAudit(expression, "--jvm-arg", TOKEN_OPTION, "--jvm-arg=" + URL_OPTION);

    assertThat(audit.exitCode()).as(audit.toString()).isEqualTo(1);
    assertThat(audit.out()).contains("IllegalStateException: ");
    assertNoLeak(audit);

    Path file =
        outputDirectory.resolve(ResultFiles.readResults(outputDirectory).findings().get(0).file());
    CommandResult incomplete = CommandResult.execute("replay", file, "--jvm-arg", URL_OPTION);

    assertThat(incomplete.exitCode()).isEqualTo(2);
    assertThat(incomplete.err()).contains("'--jvm-arg=-Dapi.token=***'").doesNotContain("cache");

    CommandResult replay =
        CommandResult.execute("replay", file, "--jvm-arg", URL_OPTION, "--jvm-arg=" + TOKEN_OPTION);

    assertThat(replay.exitCode()).as(replay.toString()).isEqualTo(1);
    assertNoLeak(replay);
  }

  @Test
  void engineFailureIsMasked() throws IOException {
    String expression =
        "(Executor) task -> { System.out.println(\"got \" + System.getProperty(\"api.token\")); System.exit(1); }";

    CommandResult audit = runAudit(expression, "--jvm-arg=" + TOKEN_OPTION);

    assertThat(audit.exitCode()).as(audit.toString()).isEqualTo(3);
    assertThat(audit.err()).contains("got ***");
    assertNoLeak(audit);
  }

  @Test
  void junitKitExceptionIsMasked() {
    PoolCheck check = PoolCheck.of(EchoingSubject.class).jvmArg(TOKEN_OPTION).out(outputDirectory);

    assertThatThrownBy(check::rules)
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining("rejected ***")
        .hasNoCause();
  }

  @Test
  void usageErrorIsMasked() {
    CommandResult audit = CommandResult.execute("audit", "--expr=null", TOKEN_OPTION);

    assertThat(audit.exitCode()).isEqualTo(2);
    assertThat(audit.err()).contains("-Dapi.token=***").doesNotContain(TOKEN);
  }

  @Test
  void auditRejectsAPrintedCommandWithAMask() {
    CommandResult option = runAudit("null", "--jvm-arg=-Dapi.token=***");
    CommandResult expression = runAudit("new Pool(\"redis://***@cache\")");

    assertThat(option.exitCode()).isEqualTo(2);
    assertThat(option.err()).contains("a credential is masked");
    assertThat(expression.exitCode()).isEqualTo(2);
    assertThat(expression.err()).contains("a URL credential in the expression is masked");
  }

  private CommandResult runAudit(String expression, String... options) {
    Stream<String> arguments =
        Stream.of(
            "audit",
            "--expr=" + expression,
            "--engine=explorer",
            "--rule=no-internal-crash",
            "--budget=3s",
            "--seed=1",
            "--out=" + outputDirectory);
    return CommandResult.execute(Stream.concat(arguments, Stream.of(options)).toArray());
  }

  private void assertNoLeak(CommandResult invocation) throws IOException {
    assertThat(invocation.toString()).doesNotContain(TOKEN);
    try (Stream<Path> files = Files.walk(outputDirectory)) {
      assertThat(files.filter(Files::isRegularFile))
          .isNotEmpty()
          .allSatisfy(file -> assertThat(file).content(UTF_8).doesNotContain(TOKEN));
    }
  }
}
