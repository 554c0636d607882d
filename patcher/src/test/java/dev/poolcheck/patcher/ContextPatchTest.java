package dev.poolcheck.patcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ContextPatchTest {
  private static final Map<String, String> FILES =
      Map.of("A.java", "one\nlock\ntwo\n\nlock\nthree\n", "B.java", "four\n");
  private static final String HEADER = "--- a/A.java\n+++ b/A.java\n";

  @Test
  void applyLocatesHunksByTextAndIgnoresLineNumbers() {
    String patch = HEADER + "@@ -90,2 +90,3 @@\n one\n+new\n lock\n@@ -1,2 +1 @@\n-lock\n three\n";

    assertThat(applyPatch(patch))
        .containsEntry("A.java", "one\nnew\nlock\ntwo\n\nthree\n")
        .containsEntry("B.java", "four\n");
  }

  @Test
  void parseAcceptsTrimmedBlankContextLine() {
    assertThat(applyPatch(HEADER + "@@ -3,3 +3,2 @@\n two\n\n-lock\n\n\n"))
        .containsEntry("A.java", "one\nlock\ntwo\n\nthree\n");
  }

  @Test
  void parseAcceptsMultiFileDiffAndGitOutput() {
    String patch =
        """
        diff -u a/A.java b/A.java
        --- a/A.java\t2001-01-01 00:00:00
        +++ b/A.java\t2001-01-01 00:00:00
        @@ -1 +1 @@ class A
        -one
        +1
        diff --git a/C.java b/C.java
        new file mode 100644
        index 0000000..1111111
        --- /dev/null
        +++ b/C.java
        @@ -0,0 +1 @@
        +five
        \\ No newline at end of file
        """;

    assertThat(applyPatch(patch))
        .containsEntry("A.java", "1\nlock\ntwo\n\nlock\nthree\n")
        .containsEntry("C.java", "five\n");
  }

  static Stream<Arguments> listInvalidPatches() {
    return Stream.of(
        Arguments.of(HEADER + "@@ -2 +2,0 @@\n-lock\n", "ambiguous: it matches at lines 2 and 5"),
        Arguments.of(HEADER + "@@ -1,0 +2 @@\n+new\n", "ambiguous"),
        Arguments.of(HEADER + "@@ -1,2 +1 @@\n one\n-gone\n", "no longer applies, from 'gone'"),
        Arguments.of(HEADER + "@@ -1 +1 @@\n-one\n+1\n@@ -1 +1 @@\n-one\n+2\n", "overlap"),
        Arguments.of(HEADER + "@@ -1 +1 @@\n one\n", "changes nothing"),
        Arguments.of(HEADER + "@@ -1 +1 @@\n-one\n1\n", "invalid hunk line: '1'"),
        Arguments.of(HEADER + "-one\n", "expected '@@'"),
        Arguments.of((HEADER + "@@ -1 +1 @@\n-one\n+1\n").repeat(2), "A.java twice"),
        Arguments.of("--- a/Z.java\n+++ b/Z.java\n@@ -1 +0,0 @@\n-one\n", "[A.java, B.java]"),
        Arguments.of("--- a/src/A.java\n+++ b/src/A.java\n@@ -1 +0,0 @@\n-one\n", "bare file name"),
        Arguments.of("--- a/A.java\n+++ b/B.java\n@@ -1 +0,0 @@\n-four\n", "one bare file name"),
        Arguments.of("", "expected '--- a/File.java'"));
  }

  @ParameterizedTest
  @MethodSource("listInvalidPatches")
  void invalidPatchFailsWithCause(String patch, String expectedMessage) {
    assertThatExceptionOfType(CatalogException.class)
        .isThrownBy(() -> applyPatch(patch))
        .withMessageContaining(expectedMessage);
  }

  private static Map<String, String> applyPatch(String patch) {
    return ContextPatch.parse(patch).applyTo(FILES);
  }
}
