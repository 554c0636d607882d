package dev.poolcheck.patcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads and writes trees of text files, each named by its relative path with forward slashes. */
final class TextFiles {
  private TextFiles() {}

  /** Returns the text of {@code file} with the byte-order mark removed and CRLF converted to LF. */
  static String read(Path file) {
    try {
      return Files.readString(file).replaceFirst("^\uFEFF", "").replace("\r\n", "\n");
    } catch (NoSuchFileException e) {
      throw new CatalogException(file.getFileName() + " is missing");
    } catch (CharacterCodingException e) {
      throw new CatalogException(file.getFileName() + " is not UTF-8");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Reads every file under {@code root} whose name ends in {@code suffix}. */
  static SortedMap<String, String> readTree(Path root, String suffix) throws IOException {
    SortedMap<String, String> files = new TreeMap<>();
    for (Path path : listChildrenFirst(root)) {
      String name =
          root.relativize(path).toString().replace(root.getFileSystem().getSeparator(), "/");
      if (name.endsWith(suffix) && Files.isRegularFile(path)) {
        files.put(name, read(path));
      }
    }
    return files;
  }

  /** Makes {@code root} contain exactly {@code files}. Does not rewrite unchanged files. */
  static void syncTree(Path root, Map<String, String> files) throws IOException {
    Set<Path> expectedPaths =
        files.keySet().stream().map(root::resolve).collect(Collectors.toSet());
    for (Path path : listChildrenFirst(root)) {
      if (expectedPaths.stream().noneMatch(file -> file.startsWith(path))) {
        Files.delete(path);
      }
    }
    for (Map.Entry<String, String> file : files.entrySet()) {
      Path path = root.resolve(file.getKey());
      byte[] content = file.getValue().getBytes(UTF_8);
      if (!Files.exists(path) || !Arrays.equals(Files.readAllBytes(path), content)) {
        Files.createDirectories(path.getParent());
        Files.write(path, content);
      }
    }
  }

  static String joinLines(List<String> lines) {
    return lines.stream().map(line -> line + "\n").collect(Collectors.joining());
  }

  private static List<Path> listChildrenFirst(Path root) throws IOException {
    if (!Files.exists(root)) {
      return List.of();
    }
    try (Stream<Path> paths = Files.walk(root)) {
      return paths.sorted(Comparator.reverseOrder()).toList();
    }
  }
}
