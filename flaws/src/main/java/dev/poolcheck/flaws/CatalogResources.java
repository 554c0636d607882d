package dev.poolcheck.flaws;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.poolcheck.patcher.CatalogLayout;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads the resources that the patcher wrote to this module's jar. */
final class CatalogResources {
  private CatalogResources() {}

  static Stream<String> listPaths() {
    return readText(CatalogLayout.INDEX).lines();
  }

  static String readText(String path) {
    return findText(path)
        .orElseThrow(
            () -> new IllegalStateException(path + " is not in the catalogue; build with Maven"));
  }

  static Optional<String> findText(String path) {
    try (InputStream in =
        CatalogResources.class.getResourceAsStream("/" + CatalogLayout.ROOT + path)) {
      return in == null ? Optional.empty() : Optional.of(new String(in.readAllBytes(), UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
