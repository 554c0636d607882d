package dev.poolcheck.explorer.strategy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Base64;
import java.util.List;
import java.util.zip.DeflaterOutputStream;
import org.junit.jupiter.api.Test;

class ScheduleTest {
  private static final Schedule SCHEDULE =
      new Schedule(
          true,
          List.of(
              new Decision(Decision.Kind.RUN, 2, new PendingOperation("größe", "Pool.java", 17)),
              new Decision(Decision.Kind.NOTIFY, 1, new PendingOperation("wait", "", 0))));

  private static String encodeBytes(byte[] bytes) throws IOException {
    var deflated = new ByteArrayOutputStream();
    try (var output = new DeflaterOutputStream(deflated)) {
      output.write(bytes);
    }
    return "v1." + Base64.getUrlEncoder().encodeToString(deflated.toByteArray());
  }

  private static void assertRejected(String text, String expectedMessage) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Schedule.parse(text))
        .withMessageContaining(expectedMessage);
  }

  @Test
  void parseInvertsToText() {
    assertThat(SCHEDULE.toText()).matches("v1\\.[\\w-]+");
    assertThat(Schedule.parse(SCHEDULE.toText())).isEqualTo(SCHEDULE);
  }

  @Test
  void parseRejectsMalformedAndOversizedText() throws IOException {
    assertRejected("v2.AAAA", "unknown schedule format");
    assertRejected("v1.!", "base64");
    assertRejected(SCHEDULE.toText().substring(0, 23), "truncated or corrupt");
    assertRejected(encodeBytes(new byte[] {0, 127, 0, 0, 0}), "decisionCount is out of range");
    assertRejected(encodeBytes(new byte[33 << 20]), "too large");
  }
}
