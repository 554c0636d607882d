package dev.poolcheck.cli.catalog;

import dev.poolcheck.audit.report.Reports;
import dev.poolcheck.audit.results.AtomicFile;
import dev.poolcheck.audit.results.Results;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;

/** Refreshes the report that a checkout keeps under version control. */
public final class ReportPublisher {

  private ReportPublisher() {}

  public static void publishReport(Results results, Path checkout) throws IOException {
    Map<String, String> files = Reports.renderPublishedFiles(results);
    // Everything in this directory is generated.
    Path directory = checkout.resolve(Reports.PUBLISHED_DIRECTORY);
    if (Files.isDirectory(directory)) {
      try (Stream<Path> oldFiles = Files.walk(directory)) {
        for (Path file : oldFiles.filter(Files::isRegularFile).toList()) {
          Files.delete(file);
        }
      }
    }
    for (Map.Entry<String, String> file : files.entrySet()) {
      AtomicFile.writeAtomically(checkout.resolve(file.getKey()), file.getValue());
    }
  }
}
