package dev.poolcheck.stress.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.openjdk.jcstress.util.TestLineReader;

/**
 * The list of poolcheck's jcstress tests. jcstress reads only the first {@code META-INF/TestList}
 * on the class path, so of two such lists one hides the other. Each module therefore holds its list
 * in this package instead, and a JVM that runs the tests gets their concatenation first on its
 * class path.
 */
public final class BundledTestList {
  private static final String FILE_NAME = "TestList";
  private static final String RESOURCE_NAME = "dev/poolcheck/stress/engine/" + FILE_NAME;

  private BundledTestList() {}

  public static List<String> readTestNames() {
    return readText()
        .lines()
        .map(TestLineReader::new)
        .filter(TestLineReader::isCorrect)
        .map(TestLineReader::nextString)
        .toList();
  }

  /** Writes the list under {@code directory}, and returns the class path entry that provides it. */
  public static Path writeClassPathEntry(Path directory) throws IOException {
    Path entry = directory.resolve("test-list");
    Path metaInf = Files.createDirectories(entry.resolve("META-INF"));
    Files.writeString(metaInf.resolve(FILE_NAME), readText());
    return entry;
  }

  private static String readText() {
    var text = new StringBuilder();
    try {
      for (URL list :
          Collections.list(BundledTestList.class.getClassLoader().getResources(RESOURCE_NAME))) {
        try (InputStream in = list.openStream()) {
          text.append(new String(in.readAllBytes(), UTF_8));
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }
}
