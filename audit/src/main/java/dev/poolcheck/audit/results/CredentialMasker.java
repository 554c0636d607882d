package dev.poolcheck.audit.results;

import dev.poolcheck.audit.results.CredentialSyntax.Span;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Replaces the credentials in a run's arguments with {@link #MASK}, there and in text that echoes
 * them.
 *
 * <p>{@link Results} are masked where they are created or read, so no report sees a credential.
 * Identifiers such as a signature or a scenario are not searched for values: a password that equals
 * one of their words must not break a baseline or a replay.
 */
public final class CredentialMasker {
  public static final String MASK = "***";

  /** A shorter value, such as {@code 1} or {@code false}, is masked only after its name. */
  private static final int MIN_BARE_VALUE_LENGTH = 6;

  private static final Set<String> ARGUMENT_FIELDS = Set.of("arguments", "jvmArgs", "jvmFlags");

  /** The JSON fields that can contain output of the subject or of its JVM. */
  private static final Set<String> TEXT_FIELDS =
      Set.of("message", "reason", "text", "thread", "endState", "history", "gaps");

  private final List<String> bareValues;
  private final List<Pattern> shortAssignments = new ArrayList<>();

  /** {@code arguments} are JVM options, command-line arguments or both. */
  public CredentialMasker(List<String> arguments) {
    Set<String> values = new HashSet<>();
    for (String argument : Set.copyOf(arguments)) {
      for (Span span : CredentialSyntax.findInArgument(argument)) {
        String value = argument.substring(span.start(), span.end());
        values.add(value);
        // Messages are split into lines, and a client library may print only the password.
        value.lines().map(String::strip).forEach(values::add);
        if (span.name().isEmpty()) {
          values.add(value.replaceFirst("^[^:/]*[:/]", ""));
        } else if (value.length() < MIN_BARE_VALUE_LENGTH) {
          shortAssignments.add(
              Pattern.compile(
                  "(?<=%s=)%s(?!\\w)".formatted(Pattern.quote(span.name()), Pattern.quote(value))));
        }
      }
    }
    // Longest first, as one value can contain another.
    bareValues =
        values.stream()
            .filter(value -> value.length() >= MIN_BARE_VALUE_LENGTH)
            .sorted(Comparator.comparingInt(String::length).reversed().thenComparing(v -> v))
            .toList();
  }

  /** Masks the credentials in the arguments that {@code results} itself records. */
  public static Results maskResults(Results results) {
    RunMetadata run = results.run();
    List<String> arguments =
        Stream.concat(
                Stream.of(run.arguments(), run.environment().jvmFlags()),
                results.findings().stream().map(finding -> finding.recipe().jvmArgs()))
            .flatMap(List::stream)
            .toList();
    return Json.replaceStrings(results, Results.class, new CredentialMasker(arguments)::maskField);
  }

  public Finding maskFinding(Finding finding) {
    return Json.replaceStrings(finding, Finding.class, this::maskField);
  }

  /** Masks a message or process output. */
  public String maskText(String text) {
    String masked = text;
    for (String value : bareValues) {
      masked = masked.replace(value, MASK);
    }
    for (Pattern assignment : shortAssignments) {
      masked = assignment.matcher(masked).replaceAll(MASK);
    }
    return maskSpans(masked, CredentialSyntax.findInText(masked));
  }

  /** Masks one JVM option or command-line argument. */
  public static String maskArgument(String argument) {
    return maskSpans(argument, CredentialSyntax.findInArgument(argument));
  }

  /** Masks only URLs. The result is independent of the run, so it can identify a subject. */
  public static String maskUrls(String text) {
    return maskSpans(text, CredentialSyntax.findInUrls(text));
  }

  /** Returns true if {@code argument}, or source text, has {@link #MASK} as a credential. */
  public static boolean containsMask(String argument) {
    return CredentialSyntax.findInArgument(argument).stream()
        .anyMatch(span -> argument.startsWith(MASK, span.start()));
  }

  private String maskField(String fieldName, String value) {
    if (ARGUMENT_FIELDS.contains(fieldName)) {
      return maskArgument(value);
    }
    return TEXT_FIELDS.contains(fieldName) ? maskText(value) : maskUrls(value);
  }

  private static String maskSpans(String text, List<Span> spans) {
    if (spans.isEmpty()) {
      return text;
    }
    var masked = new StringBuilder();
    int copiedLength = 0;
    for (Span span : spans) {
      masked.append(text, copiedLength, span.start()).append(MASK);
      copiedLength = span.end();
    }
    return masked.append(text, copiedLength, text.length()).toString();
  }
}
