package dev.poolcheck.audit.subject;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.poolcheck.Trait;
import dev.poolcheck.audit.results.Recipe;
import dev.poolcheck.audit.run.InvalidInputException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResolvedSubjectTest {
  private static final String BODY =
      """
       implements dev.poolcheck.Subject {
        public java.util.concurrent.Executor create(dev.poolcheck.Settings s) {
          return Runnable::run; // é
        }
      }
      """;

  @TempDir Path directory;

  @Test
  void resolveRecipeAcceptsBomCrlfAndUtf16() throws Exception {
    String text = "package a.b;\r\nclass Helper {}\r\npublic class Mine" + BODY;

    for (byte[] saved : List.of(("\uFEFF" + text).getBytes(UTF_8), text.getBytes(UTF_16))) {
      ResolvedSubject subject =
          resolveFile(Files.write(directory.resolve("my pool (1).JAVA"), saved));

      assertThat(subject.spec().className()).isEqualTo("a.b.Mine");
      assertThat(subject.spec().traits()).containsOnly(Trait.RUNS_IN_CALLER);
      assertThat(subject.getSourceTexts())
          .containsEntry("my pool (1).JAVA", text.replace("\r", ""));
    }
  }

  @Test
  void fileWithSeveralSubjectsSelectsClassNamedAfterFile() throws Exception {
    String text = "class One" + BODY + "class Two" + BODY;

    assertThat(resolveFile(Files.writeString(directory.resolve("Two.java"), text)).name())
        .isEqualTo("Two");
    assertRejected("Three.java", text, "more than one subject");
  }

  @Test
  void invalidSourceFileIsRejectedWithCause() {
    assertRejected("Plain.java", "class Plain {}", "no class in Plain.java implements");
    assertRejected("Empty.java", "", "no class in Empty.java implements");
    assertRejected("Broken.java", "\nclass Broken {", "Broken.java:2: error: reached end of file");
    assertRejected(
        "Ours.java", "class Ours extends picocli.CommandLine {}", "picocli does not exist");
    assertRejected(
        "Huge.java", " ".repeat((int) SubjectSource.MAX_BYTES + 1), "larger than the limit");
  }

  @Test
  void expressionReadsOnlyReferencedSettings() throws Exception {
    String text =
        SubjectSource.ofExpression("new Pool(\"core\", Math.max(1, 2), threads) // keepAlive")
            .text();

    assertThat(text).containsOnlyOnce("$settings.").contains("$settings.threads()");
  }

  private void assertRejected(String name, String text, String cause) {
    assertThatThrownBy(() -> resolveFile(Files.writeString(directory.resolve(name), text)))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining(cause);
  }

  private ResolvedSubject resolveFile(Path file) throws Exception {
    List<String> none = List.of();
    return ResolvedSubject.resolveRecipe(
        new Recipe(
            Recipe.Kind.FILE, file.toString(), null, none, none, none, List.of("runs-in-caller")),
        directory);
  }
}
