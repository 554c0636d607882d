package dev.poolcheck.audit.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.poolcheck.audit.results.Environment;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** Detects the commit, tool versions, JDK and machine of this process. */
public final class EnvironmentDetector {
  private static final @Nullable String COMMIT =
      findCheckout().flatMap(EnvironmentDetector::readCommit).orElse(null);

  private EnvironmentDetector() {}

  public static Environment detectEnvironment(List<String> jvmFlags, Map<String, String> hashes) {
    return new Environment(
        COMMIT,
        getJdkName(),
        System.getProperty("os.name") + " " + System.getProperty("os.arch"),
        Runtime.getRuntime().availableProcessors(),
        jvmFlags,
        readVersions(),
        hashes);
  }

  public static String getJdkName() {
    return System.getProperty("java.vendor") + " " + System.getProperty("java.version");
  }

  /** Returns the checkout whose launcher started this process, if any. */
  public static Optional<Path> findCheckout() {
    return Optional.ofNullable(System.getProperty("poolcheck.home")).map(Path::of);
  }

  /** Returns the versions that the build recorded, by tool name. */
  public static Map<String, String> readVersions() {
    var properties = new Properties();
    try (InputStream file = EnvironmentDetector.class.getResourceAsStream("versions.properties")) {
      properties.load(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Map<String, String> versions = new HashMap<>();
    properties.forEach((tool, version) -> versions.put(tool.toString(), version.toString()));
    return versions;
  }

  private static Optional<String> readCommit(Path checkout) {
    if (!Files.exists(checkout.resolve(".git"))) {
      return Optional.empty();
    }
    try {
      Process git =
          new ProcessBuilder("git", "describe", "--always", "--dirty", "--abbrev=12", "--exclude=*")
              .directory(checkout.toFile())
              .redirectError(ProcessBuilder.Redirect.DISCARD)
              .start();
      String commit = new String(git.getInputStream().readAllBytes(), UTF_8).strip();
      return Optional.of(commit).filter(text -> !text.isEmpty());
    } catch (IOException e) {
      return Optional.empty();
    }
  }
}
