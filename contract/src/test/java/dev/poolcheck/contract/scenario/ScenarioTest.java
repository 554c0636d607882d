package dev.poolcheck.contract.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.poolcheck.Rejection;
import dev.poolcheck.contract.operation.ClientId;
import dev.poolcheck.contract.operation.Execute;
import dev.poolcheck.contract.operation.FutureGet;
import dev.poolcheck.contract.operation.InterruptClient;
import dev.poolcheck.contract.operation.OperationRegistry;
import dev.poolcheck.contract.operation.SubmissionOperation;
import dev.poolcheck.contract.operation.Submit;
import dev.poolcheck.contract.operation.TaskKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScenarioTest {
  private static final String CANONICAL_TEXT =
      """
      pool core=0 max=3 queue=1 keep-alive=2000ms rejection=discard-oldest
      A: execute block
      A: shutdown-now | B: submit self-interrupt, get, interrupt A""";

  @Test
  void toTextRoundTripsCanonicalText() {
    Scenario scenario = Scenario.parse(CANONICAL_TEXT);

    assertThat(scenario.toText()).isEqualTo(CANONICAL_TEXT);
    assertThat(scenario.settings())
        .isEqualTo(new PoolSettings(0, 3, 1, Duration.ofSeconds(2), Rejection.DISCARD_OLDEST));
    assertThat(scenario.rounds().get(1).getOperations(ClientId.B))
        .containsExactly(
            new Submit(TaskKind.SELF_INTERRUPT),
            FutureGet.UNTIMED,
            new InterruptClient(ClientId.A));
  }

  @Test
  void parseIgnoresCaseWhitespaceCommentsAndByteOrderMark() {
    String text =
        """
        \uFEFF# A comment

        POOL  core = 0\tmax=3 queue=1 keep-alive=2s rejection=Discard-Oldest
        a: Execute   BLOCK,  # why

        B: submit self-interrupt,get,interrupt a|A:shutdown-now
        """
            .replace("\n", "\r\n");

    assertThat(Scenario.parse(text)).isEqualTo(Scenario.parse(CANONICAL_TEXT));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '"',
      textBlock =
          """
          A: dance; unknown operation 'dance'
          D: execute; 'd' is not one of
          execute; does not begin with A:
          A: execute | A: execute; duplicate client A
          pool core=3 max=2; core must be between 0 and max: core=3, max=2
          pool max=many; 'many' is not an integer
          pool max=1 max=2; duplicate setting 'max'
          pool size=2; unknown setting [size]
          pool keep-alive=5; '5' is not a duration
          """)
  void parseErrorNamesLineAndCause(String line, String cause) {
    assertThatThrownBy(() -> Scenario.parse("# first\n" + line))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageStartingWith("scenario line 2: ")
        .hasMessageContaining(cause);
  }

  @Test
  void parseRejectsOversizedScenario() {
    assertThatThrownBy(() -> Scenario.parse("A: execute\n".repeat(201)))
        .hasMessageContaining("at most 200 operations");
    assertThatThrownBy(() -> Scenario.parse(" ".repeat(70_000)))
        .hasMessageContaining("at most 65536 characters");
  }

  @Test
  void manualHasTableRowForEveryOperation() throws IOException {
    assertThat(readTableKeys("Operations"))
        .containsExactlyInAnyOrderElementsOf(
            OperationRegistry.getAllOperations().stream()
                .map(
                    operation ->
                        operation instanceof SubmissionOperation
                            ? operation.getVerb() + " [TASK]"
                            : operation.toText())
                .distinct()
                .toList());
  }

  @Test
  void manualHasTableRowForEveryTaskKind() throws IOException {
    assertThat(readTableKeys("Tasks").stream().map(name -> "execute " + name))
        .containsExactlyInAnyOrderElementsOf(
            Arrays.stream(TaskKind.values())
                .filter(kind -> kind != TaskKind.PLAIN)
                .map(kind -> new Execute(kind).toText())
                .toList());
  }

  /** Returns the code spans in the first column of the manual's table under {@code heading}. */
  private static List<String> readTableKeys(String heading) throws IOException {
    return Files.readAllLines(Path.of("../docs/scenarios.md")).stream()
        .dropWhile(line -> !line.equals("## " + heading))
        .skip(1)
        .takeWhile(line -> !line.startsWith("## "))
        .filter(line -> line.startsWith("|"))
        .flatMap(row -> Pattern.compile("`([^`]+)`").matcher(row.split("\\|", -1)[1]).results())
        .map(match -> match.group(1))
        .toList();
  }
}
