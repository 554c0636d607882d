package dev.poolcheck.patcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FlawMetadataTest {
  private static final String FLAW_TEXT =
      """
      ---
      title: Two steps: check, then add
      rule: never-above-max
      section: "2.2"

      pointed-out: yes
      base: CNT-04
      also-in: jdk
      cert: VNA03-J, LCK09-J
      cwe: 362,367
      ---
      It races.

      ## Fix

      Take the lock.
      """;

  @Test
  void parseTreatsCuredAsPointedOut() {
    FlawMetadata metadata =
        FlawMetadata.parse(FLAW_TEXT.replace("pointed-out: yes", "pointed-out: cured"));

    assertThat(List.of(metadata.pointedOut(), metadata.curedByArticle())).containsOnly(true);
  }

  @Test
  void parseReadsEveryField() {
    assertThat(FlawMetadata.parse(FLAW_TEXT))
        .isEqualTo(
            new FlawMetadata(
                "Two steps: check, then add",
                Optional.of("never-above-max"),
                Optional.empty(),
                "2.2",
                true,
                false,
                Optional.of(new FlawId(FlawIdPrefix.CNT, 4)),
                true,
                List.of("VNA03-J", "LCK09-J"),
                List.of(362, 367),
                "It races.",
                "Take the lock."));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          pointed-out: yes      | pointed-out: true | 'pointed-out' must match yes
          pointed-out: yes      | ``                | 'pointed-out' is missing
          pointed-out: yes      | pointed-out:      | expected 'key: value'
          also-in: jdk          | alsoin: jdk       | unknown key 'alsoin'
          also-in: jdk          | section: 3        | 'section' is given twice
          also-in: jdk          | part: worker-set  | exactly one of 'rule' and 'part'
          rule: never-above-max | ``                | exactly one of 'rule' and 'part'
          CNT-04                | CNT-4             | 'CNT-4' is not a flaw id
          367                   | CWE-367           | not 'CWE-367'
          LCK09-J               | LCK9              | not 'LCK9'
          `## Fix`              | Fix               | '## Fix'
          It races.             | ``                | then prose
          Take the lock.        | ``                | more prose
          """)
  void parseRejectsInvalidTextWithCause(
      String validText, String invalidText, String expectedMessage) {
    assertThatExceptionOfType(CatalogException.class)
        .isThrownBy(() -> FlawMetadata.parse(FLAW_TEXT.replace(validText, invalidText)))
        .withMessageContaining(expectedMessage);
  }
}
