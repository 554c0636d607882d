package dev.poolcheck.explorer;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class JdkSupportTest {
  private static void checkVersion(String version) {
    JdkSupport.requireSupported(Runtime.Version.parse(version));
  }

  @Test
  void versionsInDocumentedRangeAreAccepted() {
    assertThatCode(() -> checkVersion("17.0.8+7")).doesNotThrowAnyException();
    assertThatCode(() -> checkVersion("28")).doesNotThrowAnyException();
  }

  @Test
  void versionsOutsideRangeAreRejectedInOneLine() {
    assertThatThrownBy(() -> checkVersion("99"))
        .isInstanceOf(UnsupportedJdkException.class)
        .hasMessageMatching("JDK 99 is too new: .* up to JDK 28;.*");
    assertThatThrownBy(() -> checkVersion("17.0.7")).hasMessageMatching("JDK 17.0.7 is too old.*");
  }
}
