package dev.poolcheck.audit.subject;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.poolcheck.audit.results.Recipe;
import dev.poolcheck.audit.run.InvalidInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The text of a subject that poolcheck compiles. */
public record SubjectSource(String fileName, String text) {
  static final long MAX_BYTES = 1 << 20;
  static final int MAX_EXPRESSION_LENGTH = 1 << 16;

  /**
   * The expression gets its own lines, as it may end in a line comment. A setting is read only if
   * the expression references it.
   */
  private static final String EXPRESSION_TEMPLATE =
      """
      import java.util.concurrent.*;
      public class Expression implements dev.poolcheck.Subject {
        @Override public Executor create(dev.poolcheck.Settings $settings) throws Exception {
          %s
          return
      %s
          ;
        }
      }
      """;

  /** Reads {@code file} as UTF-8 or UTF-16, removes any byte order mark, and normalizes CRLF. */
  public static String readText(Path file) throws IOException {
    if (!Files.isRegularFile(file)) {
      throw new InvalidInputException(file + ": no such file");
    }
    if (Files.size(file) > MAX_BYTES) {
      throw new InvalidInputException(file + ": larger than the limit of 1 MiB for a subject");
    }
    byte[] bytes = Files.readAllBytes(file);
    boolean isUtf16 = bytes.length > 0 && (bytes[0] & 0xFE) == 0xFE;
    return new String(bytes, isUtf16 ? UTF_16 : UTF_8)
        .replaceFirst("^\uFEFF", "")
        .replace("\r\n", "\n");
  }

  static SubjectSource ofExpression(String expression) throws IOException {
    if (expression.isBlank()) {
      throw new InvalidInputException("--expr is empty");
    }
    if (expression.length() > MAX_EXPRESSION_LENGTH) {
      throw new InvalidInputException(
          "--expr has %s characters, over the limit of %s; put the subject in a .java file"
              .formatted(expression.length(), MAX_EXPRESSION_LENGTH));
    }
    var variables = new StringBuilder();
    for (String name : SubjectCompiler.findIdentifiers(wrapExpression(expression, ""))) {
      if (name.matches("core|max|keepAlive|queueCapacity|threads")) {
        variables.append("var %s = $settings.%s(); ".formatted(name, name));
      }
    }
    return wrapExpression(expression, variables.toString());
  }

  private static SubjectSource wrapExpression(String expression, String variables) {
    String text =
        EXPRESSION_TEMPLATE.formatted(variables, expression.strip().replaceFirst(";$", ""));
    return new SubjectSource(Recipe.EXPRESSION_FILE, text);
  }

  /** Returns the name by which the user supplied this source. */
  String getDisplayName() {
    return text.startsWith(EXPRESSION_TEMPLATE.substring(0, EXPRESSION_TEMPLATE.indexOf('%')))
        ? "--expr"
        : fileName;
  }
}
