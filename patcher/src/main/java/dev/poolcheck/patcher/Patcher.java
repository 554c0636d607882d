package dev.poolcheck.patcher;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The build step that generates patched sources and catalogue resources from the flaw directories.
 */
public final class Patcher {
  private final Map<String, String> patchedSources = new TreeMap<>();
  private final Map<String, String> resources = new TreeMap<>();
  private final List<String> errors = new ArrayList<>();

  private Patcher() {}

  public static void main(String... args) throws IOException {
    if (args.length != 5) {
      throw new IllegalArgumentException(
          "usage: Patcher CATALOG POOL_SOURCES FLAWS_SOURCES PATCHED_SOURCES CLASSES");
    }
    Map<String, String> sources = TextFiles.readTree(Path.of(args[1]), ".java");
    sources.putAll(TextFiles.readTree(Path.of(args[2]), ".java"));

    Patcher patcher = new Patcher();
    patcher.addFlaws(Path.of(args[0]), sources);
    patcher.addReportResources(Path.of(args[0]), sources);
    TextFiles.syncTree(Path.of(args[3]), patcher.patchedSources);
    TextFiles.syncTree(Path.of(args[4]).resolve(CatalogLayout.ROOT), patcher.resources);
  }

  private void addFlaws(Path catalog, Map<String, String> sources) throws IOException {
    Map<FlawId, FlawDirectory> flaws = new TreeMap<>();
    for (Path directory : listFlawDirectories(catalog)) {
      runAndCollectError(
          directory.getFileName().toString(),
          () -> {
            FlawDirectory flaw = FlawDirectory.read(directory);
            flaws.put(flaw.id(), flaw);
          });
    }
    PatchSeries series = new PatchSeries(sources, flaws);
    flaws.forEach(
        (id, flaw) -> runAndCollectError(id.toString(), () -> addFlaw(flaw, series.apply(flaw))));
    if (!errors.isEmpty()) {
      throw new CatalogException("\n" + TextFiles.joinLines(errors));
    }
  }

  private void addFlaw(FlawDirectory flaw, PatchedPool pool) {
    patchedSources.putAll(pool.relocateSources());
    String directory = flaw.id() + "/";
    resources.put(directory + CatalogLayout.METADATA, flaw.metadataText());
    resources.put(directory + CatalogLayout.FIX_DIFF, pool.createFixDiff());
    flaw.scenario().ifPresent(text -> resources.put(directory + CatalogLayout.SCENARIO, text));
  }

  /** Adds the articles, essays and sources that reports quote, and then the index. */
  private void addReportResources(Path catalog, Map<String, String> sources) throws IOException {
    resources.put(CatalogLayout.ARTICLES, TextFiles.read(catalog.resolve(CatalogLayout.ARTICLES)));
    TextFiles.readTree(catalog.resolve(CatalogLayout.ESSAYS), ".md")
        .forEach((name, text) -> resources.put(CatalogLayout.ESSAYS + "/" + name, text));
    for (Map<String, String> tree : List.of(sources, patchedSources)) {
      tree.forEach((path, text) -> resources.put(CatalogLayout.SOURCES + path, text));
    }
    resources.put(CatalogLayout.INDEX, TextFiles.joinLines(List.copyOf(resources.keySet())));
  }

  /** Runs {@code step} and records its error, so that one build reports every broken patch. */
  private void runAndCollectError(String flawId, Runnable step) {
    try {
      step.run();
    } catch (CatalogException e) {
      errors.add(flawId + ": " + e.getMessage());
    }
  }

  private static List<Path> listFlawDirectories(Path catalog) throws IOException {
    try (Stream<Path> entries = Files.list(catalog)) {
      return entries
          .filter(Files::isDirectory)
          .filter(directory -> !directory.endsWith(CatalogLayout.ESSAYS))
          .filter(directory -> !directory.getFileName().toString().startsWith("."))
          .sorted()
          .toList();
    }
  }
}
