package dev.poolcheck.audit.search;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.poolcheck.audit.dedup.BugKey;
import dev.poolcheck.audit.dedup.FindingIndex;
import dev.poolcheck.audit.results.Finding;
import dev.poolcheck.audit.run.ResultCollector;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** The findings of one audit. Any thread may add one, and each change goes to disk at once. */
final class FindingStore {
  @GuardedBy("this")
  private final FindingIndex index = new FindingIndex();

  private final ResultCollector resultCollector;

  FindingStore(ResultCollector resultCollector) {
    this.resultCollector = resultCollector;
  }

  /** Returns true if {@code finding} is a new bug, or a better counterexample for a known one. */
  synchronized boolean addFinding(Finding finding) throws IOException {
    FindingIndex.Update update = index.addFinding(finding);
    if (update.isAdded() || !update.removed().isEmpty()) {
      resultCollector.replaceFindings(
          update.removed(), update.isAdded() ? List.of(finding) : List.of());
    }
    if (!update.isAdded()) {
      return false;
    }
    if (finding.hasProvisionalSignature()) {
      resultCollector.printNote("Saved a violation of " + finding.rule() + ", not shrunk yet.");
    } else {
      update.removed().stream()
          .filter(removed -> !removed.hasProvisionalSignature())
          .forEach(
              removed ->
                  resultCollector.printNote("A smaller scenario replaces " + removed.file() + "."));
      resultCollector.announceFinding(finding);
    }
    return true;
  }

  synchronized Optional<BugKey> findCoveringKey(BugKey key) {
    return index.findCoveringKey(key);
  }

  synchronized boolean hasFinding(BugKey key) {
    return index.hasFinding(key);
  }

  synchronized List<BugKey> getShrunkKeys() {
    return index.getShrunkKeys();
  }

  synchronized List<Finding> getFindings() {
    return index.getFindings();
  }
}
