package dev.poolcheck.audit.report.view;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.nio.file.Path;

/**
 * The location of the finding files that a report refers to.
 *
 * @param directory the parent of {@code findings/}, as printed in commands
 * @param linkPrefix the relative URI from the report to {@code directory}: empty, or ending in a
 *     slash
 */
public record ReportPaths(Path directory, String linkPrefix) {
  /** Returns the paths for a report that is written to {@code directory} itself. */
  public static ReportPaths ofOutputDirectory(Path directory) {
    return new ReportPaths(directory, "");
  }

  /** Percent-encodes {@code slashPath}, so that it cannot end a link or start a URI scheme. */
  public static String encodeUri(String slashPath) {
    return URLEncoder.encode(slashPath, UTF_8).replace("+", "%20").replace("%2F", "/");
  }
}
