import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A build step that writes the licence texts and notices of the bundled jars, and exits with code 1
 * if a jar lacks one.
 *
 * <p>Arguments: the table of libraries, the directory of jars, a jar with {@code
 * licenses/SPDX-ID.txt} entries, the output directory, and the first line of the index. The
 * output's {@code sources} directory must already hold the sources jar of each library with a
 * copyleft licence.
 */
final class NoticeWriter {
  private static final Pattern NOTICE_PATH =
      Pattern.compile(
          "(?i)(?!.*\\.class$).*(licen[sc]e|notice|copying|third.party|/AL2\\.0$|/LGPL2\\.1$).*");
  private static final Pattern COPYLEFT_ID = Pattern.compile("([AL]?GPL|MPL|EPL|CDDL)-.*");
  private static final Pattern COPYRIGHT_REQUIRED_ID = Pattern.compile("MIT|BSD-.*");

  private record Library(String licenseId, String repository, String copyright) {}

  private final Map<String, Library> librariesByArtifactId = new HashMap<>();
  private final List<String> indexLines = new ArrayList<>();
  private final List<String> errors = new ArrayList<>();
  private final Path licenseTexts;
  private final Path outputDirectory;

  private NoticeWriter(Path licenseTexts, Path outputDirectory) {
    this.licenseTexts = licenseTexts;
    this.outputDirectory = outputDirectory;
  }

  public static void main(String[] args) throws IOException {
    try (FileSystem texts = FileSystems.newFileSystem(Path.of(args[2]));
        Stream<Path> jars = Files.list(Path.of(args[1]))) {
      var writer = new NoticeWriter(texts.getPath("licenses"), Path.of(args[3]));
      writer.readLibraries(Path.of(args[0]));
      for (Path jar : jars.sorted().toList()) {
        writer.addJar(jar);
      }
      if (!writer.errors.isEmpty()) {
        writer.errors.forEach(System.err::println);
        System.exit(1);
      }
      writer.writeIndex(args[4]);
    }
  }

  private void readLibraries(Path table) throws IOException {
    for (String line : Files.readAllLines(table)) {
      if (line.isBlank() || line.startsWith("#")) {
        continue;
      }
      String[] fields = line.split(" \\| ", 4);
      if (fields.length < 3) {
        errors.add(table + ": expected 3 or 4 fields: line=" + line);
        continue;
      }
      var library = new Library(fields[1], fields[2], fields.length == 4 ? fields[3] : "");
      for (String artifactId : fields[0].split(" ")) {
        librariesByArtifactId.put(artifactId, library);
      }
    }
  }

  private void addJar(Path jar) throws IOException {
    String baseName = jar.getFileName().toString().replaceFirst("\\.jar$", "");
    String artifactId = baseName.replaceFirst("-\\d+\\..*", "");
    try (FileSystem contents = FileSystems.newFileSystem(jar)) {
      if (Files.exists(contents.getPath("META-INF/maven/dev.poolcheck", artifactId))) {
        return;
      }
      Library library = librariesByArtifactId.get(artifactId);
      if (library == null) {
        errors.add(baseName + ".jar has no notice: add " + artifactId + " to libraries.txt");
        return;
      }
      addLibrary(baseName, library, contents);
    }
  }

  private void addLibrary(String baseName, Library library, FileSystem contents)
      throws IOException {
    indexLines.add("");
    indexLines.add(baseName + ".jar");
    if (!library.copyright().isEmpty()) {
      indexLines.add("  " + library.copyright());
    }
    String licenseId = library.licenseId();
    Path text = licenseTexts.resolve(licenseId + ".txt");
    if (Files.exists(text)) {
      copyAndList("Licence", text, "texts/" + licenseId + ".txt");
    } else {
      errors.add(baseName + ".jar has no licence text: licenseId=" + licenseId);
    }

    List<Path> notices = findNotices(contents);
    for (Path notice : notices) {
      copyAndList("Notice", notice, "notices/" + baseName + notice);
    }
    if (COPYRIGHT_REQUIRED_ID.matcher(licenseId).matches()
        && notices.isEmpty()
        && library.copyright().isEmpty()) {
      errors.add(baseName + ".jar has no copyright notice, which " + licenseId + " requires");
    }

    indexLines.add("  Source: " + library.repository());
    if (COPYLEFT_ID.matcher(licenseId).matches()) {
      String sources = "sources/" + baseName + "-sources.jar";
      indexLines.add("  Source: " + sources);
      if (!Files.exists(outputDirectory.resolve(sources))) {
        errors.add(baseName + ".jar is under " + licenseId + ", but " + sources + " is missing");
      }
    }
  }

  private static List<Path> findNotices(FileSystem contents) throws IOException {
    try (Stream<Path> entries = Files.walk(contents.getPath("/"))) {
      return entries
          .filter(entry -> NOTICE_PATH.matcher(entry.toString()).matches())
          .filter(Files::isRegularFile)
          .sorted()
          .toList();
    }
  }

  private void copyAndList(String label, Path source, String relativePath) throws IOException {
    Path target = outputDirectory.resolve(relativePath);
    Files.createDirectories(target.getParent());
    Files.copy(source, target, StandardCopyOption.REPLACE_EXISTING);
    indexLines.add("  " + label + ": " + relativePath);
  }

  private void writeIndex(String firstLine) throws IOException {
    Files.writeString(
        Files.createDirectories(outputDirectory).resolve("THIRD-PARTY.txt"),
        """
        %s
        Where a licence text has a placeholder for the copyright holder, the library's own
        copyright notice applies.
        %s
        """
            .formatted(firstLine, String.join("\n", indexLines)));
  }
}
