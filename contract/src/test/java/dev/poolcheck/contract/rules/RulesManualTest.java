package dev.poolcheck.contract.rules;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class RulesManualTest {
  private static final Path MANUAL = Path.of("../docs/rules.md");
  private static final String GENERATED_SECTION_MARKER =
      "<!-- The rest comes from the rules' classes. -->\n";

  @Test
  void manualMatchesRuleDocumentation() throws IOException {
    String manual = Files.readString(MANUAL);
    String expected =
        manual.substring(
                0, manual.indexOf(GENERATED_SECTION_MARKER) + GENERATED_SECTION_MARKER.length())
            + RuleRegistry.getAllRules().stream()
                .map(rule -> "\n" + RuleDocumentation.of(rule).toMarkdown())
                .collect(Collectors.joining());
    Files.writeString(Path.of("target/rules.md"), expected);

    assertThat(manual)
        .as("docs/rules.md; if a rule changed, copy contract/target/rules.md over it")
        .isEqualTo(expected);
  }
}
