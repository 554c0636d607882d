package dev.poolcheck.audit.results;

import com.fasterxml.jackson.annotation.JsonValue;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;

/** The status of one baseline entry in one run. */
public record BaselineMatch(Baseline.Entry entry, Status status) {
  /** No status implies that the bug is fixed, because a search can miss it. */
  public enum Status {
    WAIVED,
    /** The finding occurred and is not waived, because the entry's expiry date has passed. */
    EXPIRED,
    NOT_SEEN;

    @JsonValue
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
  }

  static BaselineMatch of(Baseline.Entry entry, List<Finding> findings, LocalDate today) {
    if (findings.stream().noneMatch(entry::matches)) {
      return new BaselineMatch(entry, Status.NOT_SEEN);
    }
    return new BaselineMatch(entry, entry.hasExpired(today) ? Status.EXPIRED : Status.WAIVED);
  }
}
