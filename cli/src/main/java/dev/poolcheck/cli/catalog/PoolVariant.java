package dev.poolcheck.cli.catalog;

import dev.poolcheck.audit.results.Engine;
import dev.poolcheck.audit.results.VariantRole;
import dev.poolcheck.audit.run.CheckKey;
import dev.poolcheck.audit.subject.ResolvedSubject;
import dev.poolcheck.flaws.Flaw;
import dev.poolcheck.flaws.PoolDesign;
import dev.poolcheck.flaws.published.jdk.JdkSubject;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One variant of a pool design: flawed, base, repaired or published. */
public record PoolVariant(ResolvedSubject subject, VariantRole role) {
  /** The running JDK's pool, which is the published variant of the control-word design. */
  public static final PoolVariant JDK =
      of("ThreadPoolExecutor", JdkSubject.class.getName(), VariantRole.PUBLISHED);

  static PoolVariant ofFlawed(Flaw flaw) {
    return of(
        getPatchedName(flaw.design(), flaw.id()), flaw.getFlawedSubject(), VariantRole.FLAWED);
  }

  static Optional<PoolVariant> findBase(Flaw flaw) {
    return flaw.getBaseSubject()
        .map(
            subject ->
                of(
                    getPatchedName(flaw.design(), flaw.base().orElseThrow()),
                    subject,
                    VariantRole.BASE));
  }

  static PoolVariant ofRepaired(PoolDesign design) {
    return of(getPoolName(design), design.getRepairedSubject(), VariantRole.REPAIRED);
  }

  static PoolVariant ofPublished(PoolDesign design) {
    String name = "published " + design.getTitle().toLowerCase(Locale.ROOT);
    return design
        .getPublishedSubject()
        .map(subject -> of(name, subject, VariantRole.PUBLISHED))
        .orElse(JDK);
  }

  CheckKey createCheckKey(Engine engine, @Nullable String flaw) {
    return new CheckKey(subject.name(), engine, flaw, role, null, null);
  }

  /** Returns the name of the finding of {@code flaw} on this variant. */
  String getFindingName(String flaw) {
    return role == VariantRole.FLAWED ? flaw : flaw + "-" + role;
  }

  private static PoolVariant of(String name, String className, VariantRole role) {
    return new PoolVariant(ResolvedSubject.ofBuiltIn(name, className), role);
  }

  private static String getPatchedName(PoolDesign design, String id) {
    return getPoolName(design) + " with " + id;
  }

  /** Returns the repaired pool's simple class name, derived from its subject's. */
  private static String getPoolName(PoolDesign design) {
    return design.getRepairedSubject().replaceAll(".*\\.(\\w+?)(Pool)?Subject", "$1Pool");
  }
}
