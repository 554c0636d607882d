package dev.poolcheck.patcher;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** The {@code key: value} lines at the start of a Markdown file. */
final class FrontMatter {
  private static final Pattern COMMA = Pattern.compile("\\s*,\\s*");

  private final Map<String, String> values = new HashMap<>();

  FrontMatter(String text, List<String> allowedKeys) {
    for (String line : text.lines().filter(line -> !line.isBlank()).toList()) {
      int colonIndex = line.indexOf(':');
      if (colonIndex < 0 || line.substring(colonIndex + 1).isBlank()) {
        throw new CatalogException("expected 'key: value' but found '" + line + "'");
      }
      String key = line.substring(0, colonIndex).strip();
      if (!allowedKeys.contains(key)) {
        throw new CatalogException("unknown key '" + key + "'; the keys are " + allowedKeys);
      }
      if (values.put(key, stripQuotes(line.substring(colonIndex + 1).strip())) != null) {
        throw new CatalogException("'" + key + "' is given twice");
      }
    }
  }

  /** Returns the value of {@code key}, which must match {@code regex} if present. */
  Optional<String> getOptional(String key, String regex) {
    return Optional.ofNullable(values.get(key)).map(value -> validateValue(key, value, regex));
  }

  String getRequired(String key, String regex) {
    return getOptional(key, regex)
        .orElseThrow(() -> new CatalogException("'" + key + "' is missing"));
  }

  /** Returns the comma-separated values of {@code key}, each of which must match {@code regex}. */
  List<String> getList(String key, String regex) {
    return Optional.ofNullable(values.get(key)).stream()
        .flatMap(COMMA::splitAsStream)
        .map(value -> validateValue(key, value, regex))
        .toList();
  }

  private static String validateValue(String key, String value, String regex) {
    if (!value.matches(regex)) {
      throw new CatalogException("'%s' must match %s, not '%s'".formatted(key, regex, value));
    }
    return value;
  }

  private static String stripQuotes(String value) {
    return value.replaceFirst("^\"([^\"]*)\"$", "$1");
  }
}
