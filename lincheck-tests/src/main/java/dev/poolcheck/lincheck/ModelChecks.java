package dev.poolcheck.lincheck;

import dev.poolcheck.flaws.Catalog;
import dev.poolcheck.flaws.PoolDesign;
import dev.poolcheck.flaws.VariantKind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The registry of all {@link ModelCheck}s. Listing them does not start Lincheck. */
public final class ModelChecks {
  private ModelChecks() {}

  public static List<ModelCheck> all() {
    List<ModelCheck> cases = new ArrayList<>();
    for (PoolDesign design : PoolDesign.values()) {
      Catalog.getFlaws(design).forEach(flaw -> cases.addAll(ComponentCases.createCases(flaw)));
      cases.addAll(LifecycleCases.createCases(design));
    }
    // The flaws of one component share its published variant, so keep only the first such case.
    Set<String> seenComponents = new HashSet<>();
    cases.removeIf(
        lincheckCase ->
            lincheckCase.getVariantKind() == VariantKind.PUBLISHED
                && lincheckCase.getComponent().isPresent()
                && !seenComponents.add(lincheckCase.getComponent().get()));
    return List.copyOf(cases);
  }

  public static ModelCheck getByName(String name) {
    return all().stream()
        .filter(lincheckCase -> lincheckCase.name().equals(name))
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException("no Lincheck check is named " + name));
  }
}
