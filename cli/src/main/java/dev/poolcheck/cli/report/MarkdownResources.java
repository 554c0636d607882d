package dev.poolcheck.cli.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;

/** Loads the report's fixed Markdown sections, and processes their links. */
public final class MarkdownResources {
  private static final Pattern FLAW_LINK = Pattern.compile("\\[([^\\]]+)]\\(#([a-z]+-\\d+)\\)");
  private static final Pattern SECTION = Pattern.compile("(?m)^### (.+)$");

  private MarkdownResources() {}

  /**
   * Returns the anchor that GitHub generates for {@code heading}. A flaw's id gives its permalink.
   */
  public static String toAnchor(String heading) {
    return heading.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}_ -]", "").replace(' ', '-');
  }

  /** Returns a Markdown link to each level-3 heading of {@code essay}. */
  static List<String> createSectionLinks(String essay) {
    return SECTION
        .matcher(essay)
        .results()
        .map(heading -> "[" + heading.group(1) + "](#" + toAnchor(heading.group(1)) + ")")
        .toList();
  }

  /** Replaces each link to a flaw that is not in {@code ids} with the link's text. */
  public static String retainFlawLinks(List<String> ids, String markdown) {
    List<String> anchors = ids.stream().map(MarkdownResources::toAnchor).toList();
    return FLAW_LINK
        .matcher(markdown.strip())
        .replaceAll(link -> anchors.contains(link.group(2)) ? "$0" : "$1");
  }

  public static String readChecklist() {
    return readResource("checklist.md");
  }

  /** Returns the list of what no run tests. */
  public static String readLimits() {
    return readResource("limits.md");
  }

  private static String readResource(String name) {
    try (InputStream in =
        MarkdownResources.class.getResourceAsStream("/dev/poolcheck/audit/report/" + name)) {
      return new String(Objects.requireNonNull(in, name).readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
