package dev.poolcheck.benchmarks.detection;

import dev.poolcheck.Settings;
import dev.poolcheck.Subject;
import dev.poolcheck.contract.history.History;
import dev.poolcheck.contract.rules.HistoryVerifier;
import dev.poolcheck.contract.rules.Violation;
import dev.poolcheck.flaws.Catalog;
import dev.poolcheck.flaws.Flaw;
import dev.poolcheck.flaws.published.jdk.JdkSubject;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import org.jspecify.annotations.Nullable;

/**
 * A subject, and a scenario in which it can violate {@code rule}.
 *
 * @param symptom the required symptom if the subject can violate {@code rule} in several ways; null
 *     matches any
 */
record BenchmarkBug(
    String id, String subject, String scenario, String rule, @Nullable String symptom) {
  /** The JDK's scheduled pool. */
  public static final class ScheduledExecutorSubject implements Subject {
    public ScheduledExecutorSubject() {}

    @Override
    public Executor create(Settings settings) {
      return new ScheduledThreadPoolExecutor(settings.max(), settings.threads());
    }
  }

  /** Returns the catalog's flaws, schedule-dependent or not, and the JDK's races. */
  static List<BenchmarkBug> getAllBugs() {
    List<BenchmarkBug> bugs = new ArrayList<>();
    for (Flaw flaw : Catalog.getFlaws()) {
      if (flaw.rule().isPresent()) {
        bugs.add(of(flaw.id(), flaw.getFlawedSubject(), flaw));
      }
      if (flaw.alsoInJdk()) {
        bugs.add(of("JDK-" + flaw.id(), JdkSubject.class.getName(), flaw));
      }
    }
    bugs.add(
        new BenchmarkBug(
            "JDK-8358601",
            ScheduledExecutorSubject.class.getName(),
            "pool core=1 max=1\nA: submit | B: shutdown",
            "accepted-task-runs",
            "task-stranded"));
    return bugs;
  }

  static BenchmarkBug getBug(String id) {
    return getAllBugs().stream().filter(bug -> bug.id.equals(id)).findFirst().orElseThrow();
  }

  boolean occursIn(History history) {
    return HistoryVerifier.verifyHistory(history).violations().stream()
        .anyMatch(this::matchesViolation);
  }

  private boolean matchesViolation(Violation violation) {
    return violation.rule().equals(rule)
        && (symptom == null || violation.symptom().equals(symptom));
  }

  private static BenchmarkBug of(String id, String subject, Flaw flaw) {
    return new BenchmarkBug(
        id, subject, flaw.scenario().orElseThrow(), flaw.rule().orElseThrow(), null);
  }
}
