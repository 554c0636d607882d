package dev.poolcheck.patcher;

import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The resource paths of the catalogue in the jar: the patcher writes them and the catalogue reads
 * them.
 */
public final class CatalogLayout {
  /** The resource directory to which the other paths are relative. */
  public static final String ROOT = "META-INF/poolcheck-catalog/";

  /** Lists every other resource, one per line, because a class loader cannot list a directory. */
  public static final String INDEX = "index.txt";

  public static final String ARTICLES = "articles.properties";
  public static final String ESSAYS = "essays";
  public static final String SOURCES = "sources/";

  // These three files are in a directory named after the flaw's id.
  public static final String METADATA = "flaw.md";
  public static final String SCENARIO = "scenario.txt";
  public static final String FIX_DIFF = "fix.diff";

  private CatalogLayout() {}

  /** Returns the path of {@code fileName} in {@code packageName}, relative to a source root. */
  public static String getSourcePath(String packageName, String fileName) {
    return packageName.replace('.', '/') + "/" + fileName;
  }

  /**
   * Returns the entries of {@code sources}, which is keyed by path, that are classes of {@code
   * packageName}, keyed by file name.
   */
  public static SortedMap<String, String> selectPackageFiles(
      Map<String, String> sources, String packageName) {
    SortedMap<String, String> files = new TreeMap<>();
    sources.forEach(
        (path, text) -> {
          String name = path.substring(path.lastIndexOf('/') + 1);
          if (path.equals(getSourcePath(packageName, name)) && !name.equals("package-info.java")) {
            files.put(name, text);
          }
        });
    return files;
  }
}
