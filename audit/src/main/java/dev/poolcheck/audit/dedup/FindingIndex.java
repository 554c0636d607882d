package dev.poolcheck.audit.dedup;

import dev.poolcheck.audit.results.Finding;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The findings of one subject, of which none {@linkplain BugKey#covers covers} another. */
public final class FindingIndex {
  private final Map<BugKey, Finding> findings = new LinkedHashMap<>();

  /** Every shrunk key that was seen: an inherited bug has one finding for all its symptoms. */
  private final Set<BugKey> shrunkKeys = new LinkedHashSet<>();

  /**
   * The effect of one call of {@link #addFinding}.
   *
   * @param removed the findings that the candidate has made redundant
   */
  public record Update(boolean isAdded, List<Finding> removed) {}

  /** Adds {@code candidate} unless it is a duplicate, and removes the findings that it covers. */
  public Update addFinding(Finding candidate) {
    BugKey key = BugKey.of(candidate);
    Optional<BugKey> duplicateOf = findCoveringKey(key);
    List<Finding> removed = new ArrayList<>();
    for (BugKey known : List.copyOf(findings.keySet())) {
      // Of two keys that cover each other, the earlier one stays.
      if (key.covers(known) && !known.covers(key)) {
        removed.add(findings.remove(known));
      }
    }
    if (key.precision() == BugKey.Precision.SHRUNK) {
      shrunkKeys.add(key);
    }
    if (duplicateOf.isEmpty()) {
      findings.put(key, candidate);
    }
    return new Update(duplicateOf.isEmpty(), removed);
  }

  public Optional<BugKey> findCoveringKey(BugKey key) {
    return Stream.concat(shrunkKeys.stream(), findings.keySet().stream())
        .filter(known -> known.covers(key))
        .findFirst();
  }

  public boolean hasFinding(BugKey key) {
    return findings.containsKey(key);
  }

  public List<BugKey> getShrunkKeys() {
    return List.copyOf(shrunkKeys);
  }

  public List<Finding> getFindings() {
    return List.copyOf(findings.values());
  }
}
