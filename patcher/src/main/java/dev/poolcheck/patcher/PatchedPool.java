package dev.poolcheck.patcher;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** A pool's sources, keyed by file name, before and after one flaw's patch. */
record PatchedPool(FlawId id, SortedMap<String, String> before, SortedMap<String, String> after) {
  private static final int CONTEXT_LINES = 3;

  /**
   * Returns the patched sources by path, relocated to the flaw's package with unchanged line
   * numbers.
   */
  Map<String, String> relocateSources() {
    // A dot and a lowercase letter would begin a subpackage, which is not copied.
    Pattern poolPackage =
        Pattern.compile(Pattern.quote(id.prefix().getPoolPackage()) + "(?=;|\\.[A-Z*])");
    Map<String, String> sources = new TreeMap<>();
    after.forEach(
        (name, text) ->
            sources.put(
                CatalogLayout.getSourcePath(id.getPackageName(), name),
                poolPackage
                    .matcher(text)
                    .replaceAll(id.getPackageName())
                    .replace(
                        "package " + FlawIdPrefix.SUBJECT_PACKAGE + ";",
                        "package " + id.getPackageName() + ";")));
    return sources;
  }

  /** Returns the reverse of the patch, with current line numbers. */
  String createFixDiff() {
    List<String> diff = new ArrayList<>();
    after.forEach(
        (name, text) -> {
          if (!text.equals(before.get(name))) {
            List<String> flawed = text.lines().toList();
            List<String> fixed = before.getOrDefault(name, "").lines().toList();
            diff.addAll(
                UnifiedDiffUtils.generateUnifiedDiff(
                    "a/" + name,
                    "b/" + name,
                    flawed,
                    DiffUtils.diff(flawed, fixed),
                    CONTEXT_LINES));
          }
        });
    return TextFiles.joinLines(diff);
  }
}
