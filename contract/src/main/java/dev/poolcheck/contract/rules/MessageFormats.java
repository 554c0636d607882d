package dev.poolcheck.contract.rules;

import java.util.Collection;
import java.util.stream.Collectors;

/** Formats lists and counts for violation messages. */
final class MessageFormats {
  private MessageFormats() {}

  static String formatList(Collection<?> elements) {
    return elements.stream()
        .map(element -> element instanceof Thread thread ? thread.getName() : element.toString())
        .collect(Collectors.joining(", "));
  }

  static String formatCount(long count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }
}
