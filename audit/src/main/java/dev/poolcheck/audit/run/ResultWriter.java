package dev.poolcheck.audit.run;

import dev.poolcheck.audit.report.Reports;
import dev.poolcheck.audit.results.Results;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;

/** Writes finished results and their reports, with the checks of {@link OutputDirectory}. */
public final class ResultWriter {
  private ResultWriter() {}

  public static void writeResults(Results results, Path directory) throws IOException {
    Map<String, String> files = Reports.renderAllFiles(results, directory);
    try (OutputDirectory outputDirectory = OutputDirectory.lockDirectory(directory)) {
      outputDirectory.checkNoForeignFiles(files.keySet());
      outputDirectory.deleteEarlierFiles(name -> false);
      outputDirectory.writeFiles(files);
    }
  }
}
