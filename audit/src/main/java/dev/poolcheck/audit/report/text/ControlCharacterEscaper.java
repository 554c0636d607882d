package dev.poolcheck.audit.report.text;

import java.util.regex.Pattern;

/** Escapes characters that would control a terminal, reorder text or make XML invalid. */
public final class ControlCharacterEscaper {
  private static final Pattern LINE_BREAKS_AND_TABS = Pattern.compile("[\\v\\t]+");

  private ControlCharacterEscaper() {}

  public static String escapeText(String text) {
    String normalized = text.replace("\r\n", "\n");
    var escaped = new StringBuilder();
    int copiedLength = 0;
    for (int index = 0, nextIndex; index < normalized.length(); index = nextIndex) {
      int codePoint = normalized.codePointAt(index);
      nextIndex = index + Character.charCount(codePoint);
      if (!isVisibleAscii(codePoint) && isUnprintable(codePoint)) {
        escaped.append(normalized, copiedLength, index).append("\\u%04x".formatted(codePoint));
        copiedLength = nextIndex;
      }
    }
    return copiedLength == 0
        ? normalized
        : escaped.append(normalized, copiedLength, normalized.length()).toString();
  }

  /** Like {@link #escapeText}, but first replaces line breaks and tabs with spaces. */
  public static String escapeToSingleLine(String text) {
    return isAllVisibleAscii(text)
        ? text.strip()
        : escapeText(LINE_BREAKS_AND_TABS.matcher(text).replaceAll(" ").strip());
  }

  /** A fast path: it applies to nearly every trace step, and a report may have millions. */
  private static boolean isAllVisibleAscii(String text) {
    for (int index = 0; index < text.length(); index++) {
      if (!isVisibleAscii(text.charAt(index))) {
        return false;
      }
    }
    return true;
  }

  private static boolean isVisibleAscii(int codePoint) {
    return codePoint >= ' ' && codePoint <= '~';
  }

  private static boolean isUnprintable(int codePoint) {
    return switch (Character.getType(codePoint)) {
      case Character.CONTROL -> codePoint != '\n' && codePoint != '\t';
      case Character.FORMAT, Character.SURROGATE -> true;
      default -> codePoint == 0xFFFE || codePoint == 0xFFFF;
    };
  }
}
