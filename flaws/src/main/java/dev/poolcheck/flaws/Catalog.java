package dev.poolcheck.flaws;

import dev.poolcheck.patcher.CatalogLayout;
import dev.poolcheck.patcher.FlawId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The flaws and the source text of every pool, read from this module's jar. */
public final class Catalog {
  private static final List<Flaw> FLAWS =
      CatalogResources.listPaths()
          .filter(path -> path.endsWith("/" + CatalogLayout.FIX_DIFF))
          .map(path -> FlawId.parse(path.substring(0, path.indexOf('/'))))
          .sorted()
          .map(Flaw::read)
          .toList();

  private Catalog() {}

  /** Returns all flaws, sorted by design and then by number. */
  public static List<Flaw> getFlaws() {
    return FLAWS;
  }

  public static List<Flaw> getFlaws(PoolDesign design) {
    return FLAWS.stream().filter(flaw -> flaw.design() == design).toList();
  }

  /** Returns the flaw with {@code id}, ignoring case. */
  public static Optional<Flaw> findFlaw(String id) {
    return FLAWS.stream().filter(flaw -> flaw.id().equalsIgnoreCase(id)).findFirst();
  }

  /**
   * Returns the source file of a stack frame, if it belongs to a patched, repaired or published
   * pool.
   */
  public static Optional<String> findSource(String className, String fileName) {
    return CatalogResources.findText(
        CatalogLayout.SOURCES + CatalogLayout.getSourcePath(getPackageName(className), fileName));
  }

  /**
   * Returns the sources of a flawed, repaired or published {@code subjectClass} and its pool, keyed
   * by file name. Empty for any other class.
   */
  public static SortedMap<String, String> getSubjectSources(String subjectClass) {
    SortedMap<String, String> files = readPackageSources(getPackageName(subjectClass));
    for (PoolDesign design : PoolDesign.values()) {
      if (design.getRepairedSubject().equals(subjectClass)) {
        // The other designs' Subjects share its package.
        files.keySet().removeIf(name -> !(subjectClass + ".java").endsWith("." + name));
        files.putAll(readPackageSources(design.getPoolPackage()));
      }
    }
    return files;
  }

  private static SortedMap<String, String> readPackageSources(String packageName) {
    Map<String, String> resources =
        CatalogResources.listPaths()
            .filter(path -> path.startsWith(CatalogLayout.SOURCES))
            .collect(
                Collectors.toMap(
                    path -> path.substring(CatalogLayout.SOURCES.length()), Function.identity()));
    SortedMap<String, String> files = CatalogLayout.selectPackageFiles(resources, packageName);
    files.replaceAll((name, resource) -> CatalogResources.readText(resource));
    return files;
  }

  private static String getPackageName(String className) {
    return className.substring(0, Math.max(0, className.lastIndexOf('.')));
  }
}
