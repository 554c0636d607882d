package dev.poolcheck.patcher;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** The parsed and validated contents of one flaw's directory. */
record FlawDirectory(
    FlawId id,
    String metadataText,
    FlawMetadata metadata,
    ContextPatch patch,
    Optional<String> scenario) {

  static FlawDirectory read(Path directory) {
    FlawId id = FlawId.parse(directory.getFileName().toString());
    String metadataText = TextFiles.read(directory.resolve(CatalogLayout.METADATA));
    FlawMetadata metadata;
    try {
      metadata = FlawMetadata.parse(metadataText);
    } catch (CatalogException e) {
      throw new CatalogException(CatalogLayout.METADATA + ": " + e.getMessage());
    }
    Path scenario = directory.resolve(CatalogLayout.SCENARIO);
    if (metadata.part().isPresent() && Files.exists(scenario)) {
      throw new CatalogException(
          "a flaw with the key 'part' must not have " + CatalogLayout.SCENARIO);
    }
    return new FlawDirectory(
        id,
        metadataText,
        metadata,
        ContextPatch.parse(TextFiles.read(directory.resolve("flaw.patch"))),
        metadata.rule().map(rule -> TextFiles.read(scenario)));
  }
}
