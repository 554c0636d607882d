package dev.poolcheck.lincheck;

import dev.poolcheck.flaws.VariantKind;
import java.util.Optional;
import java.util.concurrent.Callable;

/**
 * A pool or component paired with a {@link LincheckSpec}. It has either a rule or a component name.
 */
public final class ModelCheck {
  private final LincheckSpec spec;
  private final String subject;
  private final VariantKind variantKind;
  private final Optional<String> flawId;
  private final Callable<?> instanceFactory;

  ModelCheck(
      LincheckSpec spec,
      String subject,
      VariantKind variantKind,
      Optional<String> flawId,
      Callable<?> instanceFactory) {
    this.spec = spec;
    this.subject = subject;
    this.variantKind = variantKind;
    this.flawId = flawId;
    this.instanceFactory = instanceFactory;
  }

  /** Returns the unique name of this case. It has no spaces, and saved findings store it. */
  public String name() {
    // All flaws of one component share its repaired class, so the flaw id disambiguates.
    boolean isShared = variantKind == VariantKind.REPAIRED && getComponent().isPresent();
    return spec.name()
        + ":"
        + subject.replace("dev.poolcheck.", "")
        + (isShared ? ":" + flawId.orElseThrow() : "");
  }

  /** Returns the class name of the pool's Subject, or of the component. */
  public String getSubject() {
    return subject;
  }

  /** Returns the rule id, if this case checks a whole pool. */
  public Optional<String> getRule() {
    return spec.wholePool() ? Optional.of(spec.name()) : Optional.empty();
  }

  /** Returns the component name, which is the {@code part} key of a flaw's front matter. */
  public Optional<String> getComponent() {
    return spec.wholePool() ? Optional.empty() : Optional.of(spec.name());
  }

  /** Returns the id of the flaw for which this case is evidence. */
  public Optional<String> getFlawId() {
    return flawId;
  }

  public VariantKind getVariantKind() {
    return variantKind;
  }

  LincheckSpec getSpec() {
    return spec;
  }

  /** Returns the factory that creates a new object under test for each invocation. */
  Callable<?> getInstanceFactory() {
    return instanceFactory;
  }

  @Override
  public String toString() {
    return name();
  }
}
