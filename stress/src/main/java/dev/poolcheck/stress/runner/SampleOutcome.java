package dev.poolcheck.stress.runner;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The outcome of one trial. jcstress counts outcomes by their text, so equivalent trials must have
 * equal outcomes.
 *
 * @param reachedRules the rules whose precondition was met
 * @param violationKeys the {@link ViolationSample#getKey} of each violation
 * @param suspectedRules the rules with a violation that depends on unconfirmed quiescence
 */
record SampleOutcome(
    int jobIndex,
    Kind kind,
    List<String> reachedRules,
    List<String> violationKeys,
    List<String> suspectedRules) {
  private static final Pattern TEXT_PATTERN =
      Pattern.compile("(\\w+) job=(\\d+) reached=(\\S*) violations=(\\S*) suspected=(\\S*)");

  enum Kind {
    HELD,
    VIOLATED,
    UNDECIDED
  }

  static Optional<SampleOutcome> parse(String outcome) {
    Matcher matcher = TEXT_PATTERN.matcher(outcome);
    if (!matcher.matches()) {
      return Optional.empty();
    }
    return Optional.of(
        new SampleOutcome(
            Integer.parseInt(matcher.group(2)),
            Kind.valueOf(matcher.group(1)),
            splitList(matcher.group(3)),
            splitList(matcher.group(4)),
            splitList(matcher.group(5))));
  }

  String toText() {
    return "%s job=%s reached=%s violations=%s suspected=%s"
        .formatted(
            kind,
            jobIndex,
            String.join(",", reachedRules),
            String.join(",", violationKeys),
            String.join(",", suspectedRules));
  }

  private static List<String> splitList(String list) {
    return list.isEmpty() ? List.of() : Arrays.asList(list.split(","));
  }
}
