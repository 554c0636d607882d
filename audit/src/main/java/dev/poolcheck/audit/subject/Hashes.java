package dev.poolcheck.audit.subject;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Computes SHA-256 digests of the code under test, so that a replay can detect changes. */
public final class Hashes {
  private Hashes() {}

  /** Returns each entry's digest by file name. A directory's digest covers its class files. */
  static Map<String, String> hashEntries(List<Path> classPath) throws IOException {
    Map<String, String> hashes = new TreeMap<>();
    for (Path entry : classPath) {
      MessageDigest digest = createDigest();
      try (Stream<Path> files = Files.walk(entry.toRealPath())) {
        boolean isJar = Files.isRegularFile(entry);
        for (Path file : files.filter(f -> isJar || isClass(f)).sorted().toList()) {
          digest.update(Files.readAllBytes(file));
        }
      }
      // Entries can share a file name, such as "classes".
      hashes.merge(
          String.valueOf(entry.getFileName()),
          HexFormat.of().formatHex(digest.digest()),
          (first, second) -> hashText(first + second));
    }
    return hashes;
  }

  public static String hashText(String text) {
    return HexFormat.of().formatHex(createDigest().digest(text.getBytes(UTF_8)));
  }

  private static boolean isClass(Path file) {
    return file.toString().endsWith(".class");
  }

  private static MessageDigest createDigest() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every JDK has SHA-256", e);
    }
  }
}
