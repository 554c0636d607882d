package dev.poolcheck.audit.report.text;

import freemarker.core.CommonMarkupOutputFormat;
import freemarker.core.CommonTemplateMarkupOutputModel;
import java.io.IOException;
import java.io.Writer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * GitHub Flavored Markdown as a FreeMarker output format, so that templates escape every value by
 * default. Escaping is minimal, because the same text is printed unrendered to the console.
 */
public final class Markdown extends CommonMarkupOutputFormat<Markdown.Markup> {
  static final Markdown FORMAT = new Markdown();

  private static final Pattern INLINE_MARKUP =
      Pattern.compile(
          String.join(
              "|",
              "[\\\\`*\\[\\]<|~]",
              "&(?=#?\\w+;)",
              "(?<![\\p{Alnum}])[_$]|_(?![\\p{Alnum}])",
              ":(?=//)|(?<=www)\\.",
              "#$"));
  private static final Pattern BLOCK_MARKUP =
      Pattern.compile("^(\\d+(?=[.)]( |$))|(?=[#>=]|[+-](?!\\w)))");
  private static final Pattern BACKTICKS = Pattern.compile("`+");

  private Markdown() {}

  @Override
  public String escapePlainText(String text) {
    String inline =
        INLINE_MARKUP
            .matcher(ControlCharacterEscaper.escapeToSingleLine(text))
            .replaceAll("\\\\$0");
    return BLOCK_MARKUP.matcher(inline).replaceFirst("$1\\\\");
  }

  /** Returns a code span. Do not use it in a table cell, where {@code |} ends even a code span. */
  public Markup formatCodeSpan(String text) {
    String line = ControlCharacterEscaper.escapeToSingleLine(text);
    String delimiter = createDelimiter(line, 1);
    String padding = line.isEmpty() || line.contains("`") ? " " : "";
    return new Markup(null, delimiter + padding + line + padding + delimiter);
  }

  /** Returns a fenced code block, which must be placed at the start of a line. */
  public Markup formatCodeBlock(String language, String text) {
    String fence = createDelimiter(text, 3);
    return new Markup(null, fence + language + "\n" + text.stripTrailing() + "\n" + fence);
  }

  private static String createDelimiter(String text, int minLength) {
    int maxRunLength =
        BACKTICKS.matcher(text).results().mapToInt(run -> run.group().length()).max().orElse(0);
    return "`".repeat(Math.max(minLength, maxRunLength + 1));
  }

  @Override
  public void output(String text, Writer out) throws IOException {
    out.write(escapePlainText(text));
  }

  @Override
  public String getName() {
    return "Markdown";
  }

  @Override
  public String getMimeType() {
    return "text/markdown";
  }

  @Override
  public boolean isLegacyBuiltInBypassed(String builtInName) {
    return false;
  }

  @Override
  protected Markup newTemplateMarkupOutputModel(
      @Nullable String plainText, @Nullable String markup) {
    return new Markup(plainText, markup);
  }

  /** Markdown that a template prints without escaping. */
  public static final class Markup extends CommonTemplateMarkupOutputModel<Markup> {
    private Markup(@Nullable String plainText, @Nullable String markup) {
      super(plainText, markup);
    }

    @Override
    public Markdown getOutputFormat() {
      return FORMAT;
    }
  }
}
