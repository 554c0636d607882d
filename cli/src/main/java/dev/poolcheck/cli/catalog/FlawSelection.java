package dev.poolcheck.cli.catalog;

import dev.poolcheck.audit.results.RunMetadata;
import dev.poolcheck.audit.run.InvalidInputException;
import dev.poolcheck.flaws.Catalog;
import dev.poolcheck.flaws.Flaw;
import java.util.List;

/**
 * The flaws to check. All checks of a flaw are assigned to one shard, which alone decides its
 * verdict.
 *
 * @param selectedFlaws the flaws of all shards
 * @param isFullCatalog whether no flaw was requested by id, so that full-pool checks run too
 */
record FlawSelection(List<Flaw> selectedFlaws, boolean isFullCatalog, RunMetadata.Shard shard) {
  static FlawSelection of(List<Flaw> requestedFlaws, RunMetadata.Shard shard) {
    List<Flaw> selectedFlaws =
        Catalog.getFlaws().stream()
            .filter(flaw -> requestedFlaws.isEmpty() || requestedFlaws.contains(flaw))
            .toList();
    if (shard.count() > selectedFlaws.size()) {
      throw new InvalidInputException(
          "--shard asks for %d shards, which is more than the %d flaws to check"
              .formatted(shard.count(), selectedFlaws.size()));
    }
    return new FlawSelection(selectedFlaws, requestedFlaws.isEmpty(), shard);
  }

  List<Flaw> getShardFlaws() {
    return shard.selectShardItems(selectedFlaws);
  }
}
