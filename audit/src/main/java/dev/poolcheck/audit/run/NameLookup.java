package dev.poolcheck.audit.run;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Looks up a user-supplied name, ignoring case and treating dashes and underscores as equal. */
public final class NameLookup {
  private NameLookup() {}

  public static <T> T findByName(
      String kind, String input, List<T> choices, Function<T, String> name) {
    return choices.stream()
        .filter(choice -> normalizeName(name.apply(choice)).equalsIgnoreCase(normalizeName(input)))
        .findFirst()
        .orElseThrow(
            () ->
                new InvalidInputException(
                    "unknown %s '%s'; choose from %s"
                        .formatted(
                            kind,
                            input,
                            choices.stream().map(name).collect(Collectors.joining(", ")))));
  }

  private static String normalizeName(String name) {
    return name.strip().replace('_', '-');
  }
}
