package dev.poolcheck.patcher;

import java.util.Arrays;
import java.util.Comparator;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An id such as {@code CNT-03}. Ids sort by prefix, then by number. */
public record FlawId(FlawIdPrefix prefix, int number) implements Comparable<FlawId> {
  private static final Pattern ID_PATTERN = Pattern.compile("([A-Z]+)-([0-9]{2})");
  private static final Comparator<FlawId> ORDER =
      Comparator.comparing(FlawId::prefix).thenComparingInt(FlawId::number);

  public static FlawId parse(String text) {
    Matcher matcher = ID_PATTERN.matcher(text);
    for (FlawIdPrefix prefix : FlawIdPrefix.values()) {
      if (matcher.matches() && matcher.group(1).equals(prefix.name())) {
        return new FlawId(prefix, Integer.parseInt(matcher.group(2)));
      }
    }
    throw new CatalogException(
        "'%s' is not a flaw id: write one of %s, a dash and two digits"
            .formatted(text, Arrays.toString(FlawIdPrefix.values())));
  }

  /** Returns the package name of this flaw's patched copy of the pool. */
  public String getPackageName() {
    return "dev.poolcheck.flaws." + toString().replace("-", "").toLowerCase(Locale.ROOT);
  }

  @Override
  public int compareTo(FlawId other) {
    return ORDER.compare(this, other);
  }

  @Override
  public String toString() {
    return String.format(Locale.ROOT, "%s-%02d", prefix, number);
  }
}
