package dev.poolcheck.cli.catalog;

import dev.poolcheck.audit.fork.ForkedJvmException;
import dev.poolcheck.audit.results.CheckResult;
import dev.poolcheck.audit.results.Counterexample;
import dev.poolcheck.audit.results.Engine;
import dev.poolcheck.audit.results.Finding;
import dev.poolcheck.audit.results.Recipe;
import dev.poolcheck.audit.results.VariantRole;
import dev.poolcheck.audit.run.CheckKey;
import dev.poolcheck.audit.run.RuleCounts;
import dev.poolcheck.cli.lincheck.LincheckClient;
import dev.poolcheck.flaws.Catalog;
import dev.poolcheck.flaws.Flaw;
import dev.poolcheck.flaws.PoolDesign;
import dev.poolcheck.flaws.VariantKind;
import dev.poolcheck.lincheck.ModelCheck;
import dev.poolcheck.lincheck.ModelChecks;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** The Lincheck phase of a catalog run. */
record LincheckChecks(CatalogRunContext context, FlawSelection selection) {
  /** Returns the cases of this shard's flaws, and its share of the cases that belong to no flaw. */
  List<ModelCheck> getShardCases() {
    List<ModelCheck> all = getAllCases();
    List<ModelCheck> assigned =
        selection
            .shard()
            .selectShardItems(
                all.stream().filter(lincheckCase -> findFlaw(lincheckCase).isEmpty()).toList());
    return all.stream()
        .filter(
            lincheckCase ->
                findFlaw(lincheckCase)
                    .map(selection.getShardFlaws()::contains)
                    .orElse(assigned.contains(lincheckCase)))
        .toList();
  }

  /** Returns the cases of the selected flaws and of their repaired pools. */
  private List<ModelCheck> getAllCases() {
    return ModelChecks.all().stream()
        .filter(
            lincheckCase ->
                selection.isFullCatalog()
                    || findFlaw(lincheckCase).isPresent()
                    || selection.selectedFlaws().stream()
                        .anyMatch(
                            flaw -> flaw.getRepairedSubject().equals(lincheckCase.getSubject())))
        .toList();
  }

  StepResult runCase(LincheckClient lincheck, ModelCheck lincheckCase)
      throws IOException, InterruptedException {
    PoolVariant variant = getVariant(lincheckCase);
    Optional<Flaw> flaw = findFlaw(lincheckCase);
    CheckKey checkKey =
        variant
            .createCheckKey(Engine.LINCHECK, flaw.map(Flaw::id).orElse(null))
            .withTest(lincheckCase.name());
    String rule = lincheckCase.getRule().or(lincheckCase::getComponent).orElseThrow();
    LincheckClient.Result result;
    try {
      result = lincheck.runCase(lincheckCase, context.limits().getLincheckDepth());
    } catch (ForkedJvmException e) {
      context
          .resultCollector()
          .reportFailure(Engine.LINCHECK, checkKey.subject(), e.getDescription());
      return new StepResult(
          List.of(checkKey.createCheck(rule, RuleCounts.NONE, e.getDescription())), List.of());
    }
    List<CheckResult> checks = List.of(checkKey.createCheck(rule, result.getCounts(), null));
    if (!result.violated() && variant.role() == VariantRole.FLAWED) {
      context
          .resultCollector()
          .reportFailure(
              Engine.LINCHECK, checkKey.subject(), lincheckCase.name() + " missed its known flaw");
    }
    if (!result.violated() || variant.role() == VariantRole.PUBLISHED) {
      return new StepResult(checks, List.of());
    }
    // A component flaw has no explorer finding, so this one needs no suffix.
    String name =
        flaw.map(known -> variant.getFindingName(known.id())).orElse(checkKey.subject())
            + (lincheckCase.getComponent().isPresent() ? "" : "-lincheck");
    Finding finding =
        checkKey.createFinding(
            name,
            rule,
            Recipe.ofClass(lincheckCase.getSubject()),
            LincheckClient.createDiagnosis(lincheckCase),
            Counterexample.ofModelCheck(
                lincheckCase.name(), result.history(), context.limits().getLincheckDepth()));
    context.resultCollector().addFinding(finding);
    return new StepResult(checks, List.of(finding));
  }

  private Optional<Flaw> findFlaw(ModelCheck lincheckCase) {
    return lincheckCase
        .getFlawId()
        .flatMap(Catalog::findFlaw)
        .filter(selection.selectedFlaws()::contains);
  }

  private static PoolVariant getVariant(ModelCheck lincheckCase) {
    Optional<Flaw> flaw = lincheckCase.getFlawId().flatMap(Catalog::findFlaw);
    if (lincheckCase.getVariantKind() == VariantKind.FLAWED) {
      return PoolVariant.ofFlawed(flaw.orElseThrow());
    }
    PoolDesign design =
        flaw.map(Flaw::design).orElseGet(() -> getDesign(lincheckCase.getSubject()));
    return lincheckCase.getVariantKind() == VariantKind.REPAIRED
        ? PoolVariant.ofRepaired(design)
        : PoolVariant.ofPublished(design);
  }

  /**
   * Returns the design whose repaired subject is {@code className}, or whose published subject is
   * in the same package.
   */
  private static PoolDesign getDesign(String className) {
    String packagePrefix = className.substring(0, className.lastIndexOf('.') + 1);
    return Arrays.stream(PoolDesign.values())
        .filter(
            design ->
                design.getRepairedSubject().equals(className)
                    || design.getPublishedSubject().orElse("").startsWith(packagePrefix))
        .findFirst()
        .orElseThrow();
  }
}
