package dev.poolcheck.benchmarks.detection;

import dev.poolcheck.explorer.Explorer;
import dev.poolcheck.explorer.Outcome;
import java.util.SplittableRandom;

/** Runs poolcheck's explorer. */
public final class ExplorerTool implements SearchTool {
  private final Explorer explorer = Explorer.installed();

  public ExplorerTool() {}

  @Override
  public void runSearch(long seed, SearchTimer timer) {
    var seeds = new SplittableRandom(seed);
    do {
      timer.beginTrial();
      Outcome outcome = explorer.run(seeds.nextLong(), timer::runTrial);
      if (outcome.status() != Outcome.Status.COMPLETED) {
        throw new IllegalStateException(outcome.reason(), outcome.thrown());
      }
    } while (!timer.verifyTrialAndCheckDone());
  }
}
