package dev.poolcheck.patcher;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A parsed and validated {@code flaw.md}. Exactly one of {@code rule} and {@code part} is present.
 */
public record FlawMetadata(
    String title,
    Optional<String> rule,
    Optional<String> part,
    String section,
    boolean pointedOut,
    boolean curedByArticle,
    Optional<FlawId> base,
    boolean alsoInJdk,
    List<String> cert,
    List<Integer> cwe,
    String explanation,
    String fix) {
  private static final List<String> KEYS =
      List.of("title", "rule", "part", "section", "pointed-out", "base", "also-in", "cert", "cwe");
  private static final Pattern LAYOUT =
      Pattern.compile(
          "\\s*--- *\n(.*?)\n--- *\n(.*?)^## Fix *$(.*)", Pattern.DOTALL | Pattern.MULTILINE);
  private static final String TEXT_REGEX = ".+";
  private static final String NAME_REGEX = "[a-z]+(-[a-z]+)*";

  /** Parses {@code text}, which must have LF line endings. */
  public static FlawMetadata parse(String text) {
    Matcher matcher = LAYOUT.matcher(text);
    if (!matcher.matches() || matcher.group(2).isBlank() || matcher.group(3).isBlank()) {
      throw new CatalogException(
          "expected front matter between '---' lines, then prose, '## Fix' and more prose");
    }
    FrontMatter frontMatter = new FrontMatter(matcher.group(1), KEYS);
    Optional<String> rule = frontMatter.getOptional("rule", NAME_REGEX);
    Optional<String> part = frontMatter.getOptional("part", NAME_REGEX);
    if (rule.isPresent() == part.isPresent()) {
      throw new CatalogException("give exactly one of 'rule' and 'part'");
    }
    String pointedOut = frontMatter.getRequired("pointed-out", "yes|no|cured");
    return new FlawMetadata(
        frontMatter.getRequired("title", TEXT_REGEX),
        rule,
        part,
        frontMatter.getRequired("section", TEXT_REGEX),
        !pointedOut.equals("no"),
        pointedOut.equals("cured"),
        frontMatter.getOptional("base", TEXT_REGEX).map(FlawId::parse),
        frontMatter.getOptional("also-in", "jdk").isPresent(),
        frontMatter.getList("cert", "[A-Z]{3}[0-9]{2}-J"),
        frontMatter.getList("cwe", "[0-9]{1,5}").stream().map(Integer::valueOf).toList(),
        matcher.group(2).strip(),
        matcher.group(3).strip());
  }
}
