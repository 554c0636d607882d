package dev.poolcheck.flaws;

import dev.poolcheck.patcher.CatalogLayout;
import dev.poolcheck.patcher.FlawId;
import dev.poolcheck.patcher.FlawMetadata;
import java.util.List;
import java.util.Optional;

/**
 * One flaw of the catalogue. It has either a rule and a scenario, or a part.
 *
 * @param rule the rule that the flawed pool violates
 * @param part the component that has the flaw, if it is not observable through the pool's API
 * @param scenario the text of a scenario that reproduces the flaw
 * @param section the section of the design's article that contains the code or guard
 * @param pointedOut whether the article itself names the flaw
 * @param curedByArticle whether the article's final code fixes the flaw
 * @param base the id of the flaw whose patch is applied first
 * @param alsoInJdk whether the JDK's {@code ThreadPoolExecutor} has the flaw too
 * @param explanation the cause of the flaw, in Markdown
 * @param fix what the fix does, in Markdown
 * @param fixDiff the unified diff from the flawed pool to its base, or to the repaired pool
 */
public record Flaw(
    String id,
    PoolDesign design,
    String title,
    Optional<String> rule,
    Optional<String> part,
    Optional<String> scenario,
    String section,
    boolean pointedOut,
    boolean curedByArticle,
    Optional<String> base,
    boolean alsoInJdk,
    List<String> cert,
    List<Integer> cwe,
    String explanation,
    String fix,
    String fixDiff) {

  static Flaw read(FlawId id) {
    String directory = id + "/";
    FlawMetadata metadata =
        FlawMetadata.parse(CatalogResources.readText(directory + CatalogLayout.METADATA));
    return new Flaw(
        id.toString(),
        PoolDesign.of(id.prefix()),
        metadata.title(),
        metadata.rule(),
        metadata.part(),
        CatalogResources.findText(directory + CatalogLayout.SCENARIO),
        metadata.section(),
        metadata.pointedOut(),
        metadata.curedByArticle(),
        metadata.base().map(FlawId::toString),
        metadata.alsoInJdk(),
        metadata.cert(),
        metadata.cwe(),
        metadata.explanation(),
        metadata.fix(),
        CatalogResources.readText(directory + CatalogLayout.FIX_DIFF));
  }

  /** Returns the package name of the patched copy of the pool. */
  public String getFlawedPackage() {
    return FlawId.parse(id).getPackageName();
  }

  /** Returns the class name of the patched pool's Subject. */
  public String getFlawedSubject() {
    return design.getSubjectInPackage(getFlawedPackage());
  }

  /** Returns the class name of the base flaw's Subject. */
  public Optional<String> getBaseSubject() {
    return base.map(baseId -> design.getSubjectInPackage(FlawId.parse(baseId).getPackageName()));
  }

  /** Returns the class name of the repaired pool's Subject. */
  public String getRepairedSubject() {
    return design.getRepairedSubject();
  }
}
