package dev.poolcheck.lincheck;

import dev.poolcheck.contract.load.SubjectSpec;
import dev.poolcheck.flaws.Catalog;
import dev.poolcheck.flaws.Flaw;
import dev.poolcheck.flaws.PoolDesign;
import dev.poolcheck.flaws.VariantKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Creates the lifecycle linearizability case for each variant of a pool design. */
final class LifecycleCases {
  /** A pool that violates this rule also violates the specification, even with no-op workers. */
  private static final String IMPLIED_RULE = "rejects-after-shutdown";

  private LifecycleCases() {}

  static List<ModelCheck> createCases(PoolDesign design) {
    List<Flaw> flaws =
        Catalog.getFlaws(design).stream()
            .filter(flaw -> flaw.rule().equals(Optional.of(IMPLIED_RULE)))
            .toList();
    List<ModelCheck> cases = new ArrayList<>();
    flaws.forEach(
        flaw ->
            cases.add(
                createCase(flaw.getFlawedSubject(), VariantKind.FLAWED, Optional.of(flaw.id()))));
    cases.add(
        createCase(
            design.getRepairedSubject(),
            VariantKind.REPAIRED,
            flaws.stream().map(Flaw::id).findFirst()));
    design
        .getPublishedSubject()
        .ifPresent(
            subject -> cases.add(createCase(subject, VariantKind.PUBLISHED, Optional.empty())));
    return cases;
  }

  private static ModelCheck createCase(
      String subject, VariantKind variantKind, Optional<String> flawId) {
    return new ModelCheck(
        LifecycleOperations.SPEC,
        subject,
        variantKind,
        flawId,
        () -> SubjectSpec.builtIn(subject).loadSubject().create(new NoOpWorkerSettings()));
  }
}
