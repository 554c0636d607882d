package dev.poolcheck.audit.results;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;

/** The files of a run's results: {@code results.json}, and one for each finding. */
public final class ResultFiles {
  public static final String RESULTS_FILE = "results.json";

  static final long MAX_RESULTS_BYTES = 128L << 20;
  static final long MAX_FINDING_BYTES = 16L << 20;

  private ResultFiles() {}

  /** Returns the content of each finding's file, by relative path. */
  public static Map<String, String> renderFindingFiles(Results results) {
    Map<String, String> files = new LinkedHashMap<>();
    for (Finding finding : results.findings()) {
      var saved = new SavedFinding(Results.FORMAT, results.run().environment(), finding);
      if (files.put(finding.file(), Json.toText(saved)) != null) {
        throw new IllegalArgumentException("two findings share the file " + finding.file());
      }
    }
    return files;
  }

  /** Reads a results file, or the one in a directory, and masks any credential in it. */
  public static Results readResults(Path path) throws InvalidFileException {
    return CredentialMasker.maskResults(
        Json.readFile(resolveResultsFile(path), Results.class, "results file", MAX_RESULTS_BYTES));
  }

  public static Path resolveResultsFile(Path path) {
    return Files.isDirectory(path) ? path.resolve(RESULTS_FILE) : path;
  }

  /** Does not mask: a replay uses the credentials of a file that has them. */
  public static SavedFinding readFinding(Path file) throws InvalidFileException {
    return Json.readFile(file, SavedFinding.class, "finding file", MAX_FINDING_BYTES);
  }
}
