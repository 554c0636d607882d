package dev.poolcheck.audit.results;

import dev.poolcheck.audit.jdk.JdkBug;
import dev.poolcheck.contract.scenario.Scenario;
import dev.poolcheck.contract.search.BugSignature;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The known findings that a project waives. docs/baseline.md specifies the file format. */
public record Baseline(int format, List<Entry> known) {
  public static final Baseline NONE = new Baseline(Results.FORMAT, List.of());
  static final long MAX_BYTES = 1L << 20;

  /**
   * One waived finding.
   *
   * @param expires the last day, in UTC, on which it is waived
   */
  public record Entry(String subject, String signature, String reason, @Nullable String expires) {
    public Entry {
      subject = normalizeSubject(subject);
      signature = collapseWhitespace(signature);
      if (subject.isEmpty() || signature.isEmpty()) {
        throw new IllegalArgumentException("an entry has an empty subject or signature");
      }
      if (reason.isBlank()) {
        throw new IllegalArgumentException("the entry for " + signature + " needs a reason");
      }
      expires = expires == null ? null : parseDate(expires).toString();
    }

    public boolean matches(Finding finding) {
      return subject.equalsIgnoreCase(normalizeSubject(finding.subject()))
          && (signature.equalsIgnoreCase(collapseWhitespace(finding.diagnosis().signature()))
              || matchesUnmarkedSignature(finding));
    }

    /** Baselines from before this JDK bug was marked as inherited list it as the subject's own. */
    private boolean matchesUnmarkedSignature(Finding finding) {
      String scenario = finding.witness().scenario();
      return JdkBug.SCHEDULE_RACES_SHUTDOWN.getId().equals(finding.diagnosis().inheritedFlaw())
          && scenario != null
          && Stream.concat(Stream.of(finding.rule()), finding.diagnosis().alsoBroken().stream())
              .map(
                  rule ->
                      BugSignature.of(rule, finding.diagnosis().symptom(), Scenario.parse(scenario))
                          .toText())
              .anyMatch(signature::equalsIgnoreCase);
    }

    boolean hasExpired(LocalDate today) {
      return expires != null && today.isAfter(parseDate(expires));
    }

    private static LocalDate parseDate(String text) {
      try {
        return LocalDate.parse(text.strip());
      } catch (DateTimeParseException e) {
        throw new IllegalArgumentException(
            "expires takes a date as YYYY-MM-DD, not '" + text + "'", e);
      }
    }
  }

  public Baseline {
    known = List.copyOf(known);
    Set<String> keys = new HashSet<>();
    for (Entry entry : known) {
      // Duplicates are rejected, as an entry without an expiry date would override one that has it.
      if (!keys.add((entry.subject() + "\n" + entry.signature()).toLowerCase(Locale.ROOT))) {
        throw new IllegalArgumentException(
            "%s has two entries for %s".formatted(entry.subject(), entry.signature()));
      }
    }
  }

  public static Baseline read(Path file) throws InvalidFileException {
    return Json.readHandWrittenFile(file, Baseline.class, "baseline file", MAX_BYTES);
  }

  /** Returns a baseline line for {@code finding}. It is invalid until its reason is filled in. */
  public static String formatEntry(Finding finding) {
    return "{\"subject\": %s, \"signature\": %s, \"reason\": \"\"},"
        .formatted(
            Json.toText(collapseWhitespace(finding.subject())).strip(),
            Json.toText(finding.diagnosis().signature()).strip());
  }

  public boolean waives(Finding finding) {
    return known.stream()
        .anyMatch(entry -> entry.matches(finding) && !entry.hasExpired(getCurrentDate()));
  }

  /** Returns {@code results} with the status of each entry, replacing any earlier statuses. */
  public Results applyTo(Results results) {
    return applyTo(results, getCurrentDate());
  }

  Results applyTo(Results results, LocalDate today) {
    return results.withBaseline(
        known.isEmpty()
            ? null
            : known.stream()
                .map(entry -> BaselineMatch.of(entry, results.findings(), today))
                .toList());
  }

  private static LocalDate getCurrentDate() {
    return LocalDate.now(ZoneOffset.UTC);
  }

  /** An entry matches whether or not the URL credentials in an expression are masked. */
  private static String normalizeSubject(String subject) {
    return collapseWhitespace(CredentialMasker.maskUrls(subject));
  }

  /** Makes matching independent of line breaks and of Unicode spaces copied from a web page. */
  private static String collapseWhitespace(String subject) {
    return subject.replaceAll("(?U)\\s+", " ").strip();
  }
}
