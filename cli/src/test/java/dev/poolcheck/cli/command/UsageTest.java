package dev.poolcheck.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcheck.contract.rules.RuleRegistry;
import dev.poolcheck.flaws.Catalog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UsageTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          frobnicate                         | 'frobnicate'
          catalog CNT-99                     | unknown flaw 'CNT-99'
          catalog --frob                     | '--frob'
          audti                              | did you mean audit
          catalog --budgt 1s                 | did you mean --budget
          catalog --budget 90                | not '90'
          catalog --budget 0s                | not '0s'
          catalog --budget=-5s               | not '-5s'
          catalog --seed 9223372036854775808 | --seed
          catalog --engine fray              | unknown engine 'fray'
          catalog --publish CNT-01           | needs a full run
          audit                              | give one subject
          audit A.java --expr null           | give one subject
          audit Missing.java                 | Missing.java: no such file
          audit pools/Mine.kt                | neither a .java file nor a class name
          audit A --engine lincheck          | unknown engine 'lincheck'
          audit A --rule no-such             | unknown rule 'no-such'
          audit A --trait NO_SUCH            | unknown trait 'NO_SUCH'
          audit A --dep guava                | GROUP:ARTIFACT:VERSION, not 'guava'
          audit A --dep a:b:<c>              | GROUP:ARTIFACT:VERSION
          audit A --class-path missing.jar   | missing.jar
          audit A --scenario missing.json    | missing.json: no such file
          replay                             | FINDING_FILE
          replay pom.xml                     | pom.xml: not valid JSON
          explain nothing                    | unknown flaw or rule 'nothing'
          """)
  void invalidUsagePrintsOneLineWithCause(String command, String cause) {
    CommandResult run = CommandResult.execute((Object[]) command.split(" ", -1));

    assertThat(run.exitCode()).isEqualTo(2);
    assertThat(run.err()).hasLineCount(1).startsWith("poolcheck: ").contains(cause);
  }

  @Test
  void missingCommandPrintsUsage() {
    CommandResult run = CommandResult.execute();

    assertThat(run.exitCode()).isEqualTo(2);
    assertThat(run.err()).contains("catalog", "audit", "replay", "explain");
  }

  @Test
  void explainPrintsPageForEveryRuleAndFlaw() {
    RuleRegistry.getAllRules()
        .forEach(
            rule ->
                assertThat(CommandResult.execute("explain", rule).out()).startsWith("## " + rule));
    Catalog.getFlaws()
        .forEach(
            flaw ->
                assertThat(CommandResult.execute("explain", flaw.id()).out())
                    .contains(flaw.fixDiff().strip()));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Executors.newPool()                                  | cannot find symbol
          null                                                 | create returned null
          Executors.newFixedThreadPool(max / (core - 1))       | ArithmeticException
          Executors.newFixedThreadPool(0)                      | IllegalArgumentException
          """)
  void failedPoolCreationIsBadInputAndKeepsEarlierResults(
      String expression, String cause, @TempDir Path outputDirectory) throws IOException {
    Files.writeString(outputDirectory.resolve(".poolcheck-files"), "results.json\n");
    Files.writeString(outputDirectory.resolve("results.json"), "earlier");

    CommandResult run =
        CommandResult.execute("audit", "--expr", expression, "--out", outputDirectory);

    assertThat(run.exitCode()).as(run.err()).isEqualTo(2);
    assertThat(run.err()).contains(cause);
    assertThat(outputDirectory.resolve("results.json")).hasContent("earlier");
  }
}
