package dev.poolcheck.patcher;

import com.github.difflib.UnifiedDiffUtils;
import com.github.difflib.patch.AbstractDelta;
import com.github.difflib.patch.ChangeDelta;
import com.github.difflib.patch.Chunk;
import com.github.difflib.patch.Patch;
import com.github.difflib.patch.PatchFailedException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A unified diff whose hunks are located by exact text match. Line numbers become stale with every
 * edit of the pool, and a fuzzy match could patch the wrong method.
 */
final class ContextPatch {
  private static final Pattern FILE_START = Pattern.compile("(?m)^(?=--- .*\n\\+\\+\\+ )");
  private static final Pattern HEADER =
      Pattern.compile(
          "--- (?:a/(\\w+\\.java)|/dev/null)(?:\t.*)?\n\\+\\+\\+ b/(\\w+\\.java)(?:\t.*)?\n");
  private static final Pattern HUNK_LINE =
      Pattern.compile("|[ +-].*|@@ -\\d+(,\\d+)? \\+\\d+(,\\d+)? @@.*");
  private static final Pattern TOOL_LINE =
      Pattern.compile("(?m)^(diff |index |new file |\\\\ ).*\n?");

  private final SortedMap<String, Patch<String>> hunksByFile = new TreeMap<>();

  private ContextPatch() {}

  static ContextPatch parse(String text) {
    ContextPatch patch = new ContextPatch();
    FILE_START
        .splitAsStream(TOOL_LINE.matcher(text).replaceAll("").strip())
        .forEach(patch::addFileSection);
    return patch;
  }

  private void addFileSection(String section) {
    Matcher header = HEADER.matcher(section);
    if (!header.lookingAt()
        || (header.group(1) != null && !header.group(1).equals(header.group(2)))) {
      throw new CatalogException(
          "flaw.patch: expected '--- a/File.java' and '+++ b/File.java' with one bare file name, at '%s'"
              .formatted(section.lines().findFirst().orElse("")));
    }
    // The diff library skips lines that it cannot parse, which would apply a partial patch.
    List<String> body = section.substring(header.end()).stripTrailing().lines().toList();
    if (body.isEmpty() || !body.get(0).startsWith("@@")) {
      throw new CatalogException(
          "flaw.patch: expected '@@' after the header of " + header.group(2));
    }
    for (String line : body) {
      if (!HUNK_LINE.matcher(line).matches()) {
        throw new CatalogException("flaw.patch: invalid hunk line: '" + line + "'");
      }
    }
    Patch<String> hunks =
        UnifiedDiffUtils.parseUnifiedDiff(section.stripTrailing().lines().toList());
    if (hunksByFile.put(header.group(2), hunks) != null) {
      throw new CatalogException("flaw.patch names " + header.group(2) + " twice");
    }
  }

  /** Returns a copy of {@code files}, which is keyed by file name, with this patch applied. */
  SortedMap<String, String> applyTo(Map<String, String> files) {
    SortedMap<String, String> patched = new TreeMap<>(files);
    hunksByFile.forEach(
        (fileName, hunks) -> {
          if (!files.containsKey(fileName) && !createsFile(hunks)) {
            throw new CatalogException(
                "flaw.patch names " + fileName + ", but the pool's files are " + patched.keySet());
          }
          patched.put(
              fileName,
              applyHunks(fileName, hunks, files.getOrDefault(fileName, "").lines().toList()));
        });
    if (patched.equals(files)) {
      throw new CatalogException("flaw.patch changes nothing");
    }
    return patched;
  }

  private static boolean createsFile(Patch<String> hunks) {
    return hunks.getDeltas().stream().allMatch(hunk -> hunk.getSource().size() == 0);
  }

  private static String applyHunks(String fileName, Patch<String> hunks, List<String> lines) {
    Patch<String> positioned = new Patch<>();
    for (AbstractDelta<String> hunk : hunks.getDeltas()) {
      Chunk<String> source =
          new Chunk<>(findHunkIndex(fileName, hunk, lines), hunk.getSource().getLines());
      positioned.addDelta(new ChangeDelta<>(source, hunk.getTarget()));
    }
    try {
      return TextFiles.joinLines(positioned.applyTo(new ArrayList<>(lines)));
    } catch (PatchFailedException e) {
      throw new CatalogException("flaw.patch: two hunks of " + fileName + " overlap");
    }
  }

  private static int findHunkIndex(
      String fileName, AbstractDelta<String> hunk, List<String> lines) {
    List<String> sourceLines = hunk.getSource().getLines();
    int firstIndex = Collections.indexOfSubList(lines, sourceLines);
    int lastIndex = Collections.lastIndexOfSubList(lines, sourceLines);
    String messagePrefix =
        "flaw.patch: the hunk @@ -" + (hunk.getSource().getPosition() + 1) + " of " + fileName;
    if (firstIndex < 0) {
      throw new CatalogException(
          messagePrefix
              + " no longer applies, from '"
              + findFirstMismatch(sourceLines, lines)
              + "' on");
    }
    if (firstIndex != lastIndex) {
      throw new CatalogException(
          messagePrefix
              + " is ambiguous: it matches at lines "
              + (firstIndex + 1)
              + " and "
              + (lastIndex + 1)
              + "; add context lines");
    }
    return firstIndex;
  }

  private static String findFirstMismatch(List<String> sourceLines, List<String> lines) {
    int matchedCount = 0;
    while (Collections.indexOfSubList(lines, sourceLines.subList(0, matchedCount + 1)) >= 0) {
      matchedCount++;
    }
    return sourceLines.get(matchedCount).strip();
  }
}
