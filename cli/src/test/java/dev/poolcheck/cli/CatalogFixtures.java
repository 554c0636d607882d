package dev.poolcheck.cli;

import dev.poolcheck.audit.results.CheckResult;
import dev.poolcheck.audit.results.Engine;
import dev.poolcheck.audit.results.Finding;
import dev.poolcheck.audit.results.FlawResult;
import dev.poolcheck.audit.results.ResultFixtures;
import dev.poolcheck.audit.results.Results;
import dev.poolcheck.audit.results.RunMetadata;
import dev.poolcheck.audit.results.VariantRole;
import dev.poolcheck.audit.results.Verdict;
import dev.poolcheck.flaws.Flaw;
import java.util.ArrayList;
import java.util.List;

/** Synthetic results of a catalog run. */
public final class CatalogFixtures {
  private CatalogFixtures() {}

  /** Returns a catalog run in which each of {@code flaws} is found and its fix holds. */
  public static Results createCatalogResults(List<Flaw> flaws) {
    List<CheckResult> checks = new ArrayList<>();
    List<Finding> findings = new ArrayList<>();
    List<FlawResult> verdicts = new ArrayList<>();
    for (Flaw flaw : flaws) {
      String id = flaw.id();
      String rule = flaw.rule().or(flaw::part).orElseThrow();
      checks.add(ResultFixtures.createCheck(id, rule, Engine.EXPLORER, 1, id, VariantRole.FLAWED));
      checks.add(
          ResultFixtures.createCheck(
              "repaired", rule, Engine.EXPLORER, 0, id, VariantRole.REPAIRED));
      findings.add(ResultFixtures.createFinding(id, id, rule, id, VariantRole.FLAWED));
      verdicts.add(new FlawResult(id, Verdict.VIOLATED, Verdict.HELD, null));
    }
    return Results.of(
        ResultFixtures.createMetadata(RunMetadata.CATALOG), checks, findings, verdicts);
  }
}
