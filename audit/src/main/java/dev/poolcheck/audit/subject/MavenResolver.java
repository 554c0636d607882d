package dev.poolcheck.audit.subject;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.poolcheck.audit.run.InvalidInputException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Resolves {@code --dep} through the user's own Maven, so their mirrors and credentials apply. */
final class MavenResolver {
  private static final String COORDINATE_PART = "([\\w][\\w.+-]*)";
  private static final Pattern COORDINATES =
      Pattern.compile(COORDINATE_PART + ":" + COORDINATE_PART + ":" + COORDINATE_PART);
  private static final String GOAL =
      "org.apache.maven.plugins:maven-dependency-plugin:3.9.0:build-classpath";
  private static final String POM =
      """
      <project>
        <modelVersion>4.0.0</modelVersion>
        <groupId>dev.poolcheck</groupId>
        <artifactId>subject</artifactId>
        <version>0</version>
        <dependencies>%s</dependencies>
      </project>
      """;

  private MavenResolver() {}

  /** Returns the jars of {@code coordinates} and of their transitive runtime dependencies. */
  static List<Path> resolveJars(List<String> coordinates, Path tempDirectory)
      throws IOException, InterruptedException {
    if (coordinates.isEmpty()) {
      return List.of();
    }
    Path project = Files.createDirectory(tempDirectory.resolve("dependencies"));
    String elements =
        coordinates.stream().map(MavenResolver::formatDependency).collect(Collectors.joining());
    Files.writeString(project.resolve("pom.xml"), POM.formatted(elements));
    Process maven = startMaven(project);
    try {
      String output = new String(maven.getInputStream().readAllBytes(), UTF_8);
      if (maven.waitFor() != 0) {
        throw new InvalidInputException(
            "cannot resolve "
                + String.join(", ", coordinates)
                + ": "
                + extractErrorMessage(output));
      }
    } finally {
      maven.destroy();
    }
    return Pattern.compile(File.pathSeparator)
        .splitAsStream(Files.readString(project.resolve("class-path")))
        .map(Path::of)
        .toList();
  }

  private static Process startMaven(Path project) {
    var maven =
        new ProcessBuilder(
            File.separatorChar == '\\' ? "mvn.cmd" : "mvn",
            "-q",
            "-B",
            GOAL,
            "-DincludeScope=runtime",
            "-Dmdep.outputFile=class-path",
            "-DoutputEncoding=UTF-8");
    maven.environment().merge("MAVEN_OPTS", "-XX:TieredStopAtLevel=1", (a, b) -> b + " " + a);
    try {
      return maven.directory(project.toFile()).redirectErrorStream(true).start();
    } catch (IOException e) {
      throw new InvalidInputException("--dep needs Maven, and mvn is not on the PATH");
    }
  }

  private static String formatDependency(String coordinates) {
    Matcher matcher = COORDINATES.matcher(coordinates);
    if (!matcher.matches()) {
      throw new InvalidInputException(
          "--dep takes GROUP:ARTIFACT:VERSION, not '" + coordinates + "'");
    }
    return ("<dependency><groupId>%s</groupId><artifactId>%s</artifactId>"
            + "<version>%s</version></dependency>")
        .formatted(matcher.group(1), matcher.group(2), matcher.group(3));
  }

  /** Returns Maven's error message from {@code output}, without the help text that follows it. */
  private static String extractErrorMessage(String output) {
    return output
        .replaceAll("\\e\\[[0-9;]*m|\\[ERROR] ?|Failed to execute goal on project subject: ", "")
        .replaceAll("(?s)-> \\[Help 1].*", "")
        .replaceAll("\\s+", " ")
        .strip();
  }
}
