package dev.poolcheck.lincheck;

import dev.poolcheck.flaws.Flaw;
import dev.poolcheck.flaws.VariantKind;
import dev.poolcheck.flaws.published.counting.PublishedWorkerSet;
import dev.poolcheck.pool.counting.WorkerSet;
import dev.poolcheck.pool.pill.NumberedThreadFactory;
import java.util.List;
import java.util.Optional;

/** Creates the cases for a flaw in one pool component: one for each variant of that component. */
final class ComponentCases {
  /** A component's specification and classes. Each class has a public no-argument constructor. */
  private record Component(LincheckSpec spec, Class<?> repairedClass, Class<?> publishedClass) {
    ModelCheck createCase(String className, VariantKind variantKind, Optional<String> flawId) {
      return new ModelCheck(
          spec,
          className,
          variantKind,
          flawId,
          () -> Class.forName(className).getConstructor().newInstance());
    }
  }

  private static final List<Component> COMPONENTS =
      List.of(
          new Component(WorkerSetOperations.SPEC, WorkerSet.class, PublishedWorkerSet.class),
          new Component(
              ThreadNameOperations.SPEC,
              NumberedThreadFactory.class,
              dev.poolcheck.flaws.published.pill.NumberedThreadFactory.class));

  private ComponentCases() {}

  static List<ModelCheck> createCases(Flaw flaw) {
    if (flaw.part().isEmpty()) {
      return List.of();
    }
    Component component = getComponentByName(flaw.part().get());
    String flawedClassName =
        flaw.getFlawedPackage() + "." + component.repairedClass().getSimpleName();
    return List.of(
        component.createCase(flawedClassName, VariantKind.FLAWED, Optional.of(flaw.id())),
        component.createCase(
            component.repairedClass().getName(), VariantKind.REPAIRED, Optional.of(flaw.id())),
        component.createCase(
            component.publishedClass().getName(), VariantKind.PUBLISHED, Optional.empty()));
  }

  private static Component getComponentByName(String name) {
    return COMPONENTS.stream()
        .filter(component -> component.spec().name().equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalStateException(
                    "No Lincheck specification for the component: name=" + name));
  }
}
