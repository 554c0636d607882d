package dev.poolcheck.audit.subject;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.poolcheck.audit.results.Recipe;
import dev.poolcheck.audit.run.InvalidInputException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SourceLimitsTest {
  @TempDir Path directory;

  @Test
  void oversizedExpressionIsRejectedWithItsLimit() {
    assertThatThrownBy(() -> resolveExpression("x".repeat(SubjectSource.MAX_EXPRESSION_LENGTH + 1)))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageStartingWith("--expr has 65537 characters, over the limit of 65536");
  }

  /** The parser reads a chain iteratively, but later phases recurse into it. */
  @ParameterizedTest
  @CsvSource({"(, ), 30000", "'', +max, 10000", "'', .a(), 10000", "-(, ), 600"})
  void deeplyNestedExpressionIsRejectedWithItsLimit(String prefix, String suffix, int count) {
    assertThatThrownBy(() -> resolveExpression(prefix.repeat(count) + "max" + suffix.repeat(count)))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageMatching("--expr: nested deeper than the limit of 1000 .*");
  }

  @Test
  void deeplyNestedFileIsRejectedWithItsLimit() {
    String source = "class Deep {" + "{".repeat(500_000) + "}".repeat(500_001);

    assertThatThrownBy(() -> resolveSubject(Recipe.Kind.FILE, "Deep.java", source))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageMatching("Deep.java: nested deeper than the limit of 1000 .*");
  }

  /** Nested calls need the most compiler stack for each level. */
  @Test
  void expressionJustWithinTheNestingLimitCompiles() throws Exception {
    int count = NestingLimit.MAX_DEPTH - 10;
    String size = "Math.abs(".repeat(count) + "max" + ")".repeat(count);

    assertThat(resolveExpression("Executors.newFixedThreadPool(" + size + ")").spec().className())
        .isEqualTo("Expression");
  }

  private ResolvedSubject resolveExpression(String expression) throws Exception {
    return resolveSubject(Recipe.Kind.EXPRESSION, expression, null);
  }

  private ResolvedSubject resolveSubject(Recipe.Kind kind, String value, String source)
      throws Exception {
    List<String> none = List.of();
    return ResolvedSubject.resolveRecipe(
        new Recipe(kind, value, source, none, none, none, none), directory);
  }
}
