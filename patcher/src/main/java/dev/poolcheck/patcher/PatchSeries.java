package dev.poolcheck.patcher;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;

/** Applies a flaw's patch to the repaired pool, after the patches of its bases. */
final class PatchSeries {
  private final Map<String, String> sources;
  private final Map<FlawId, FlawDirectory> directories;

  /**
   * Takes the unpatched {@code sources} by path, and the {@code directories} of all possible bases.
   */
  PatchSeries(Map<String, String> sources, Map<FlawId, FlawDirectory> directories) {
    this.sources = sources;
    this.directories = directories;
  }

  PatchedPool apply(FlawDirectory flaw) {
    SortedMap<String, String> before = getRepairedSources(flaw.id().prefix());
    for (FlawDirectory base : resolveBases(flaw)) {
      try {
        before = base.patch().applyTo(before);
      } catch (CatalogException e) {
        throw new CatalogException("its base " + base.id() + " does not apply");
      }
    }
    return new PatchedPool(flaw.id(), before, flaw.patch().applyTo(before));
  }

  /** Returns the transitive bases of {@code flaw}, in the order in which their patches apply. */
  private List<FlawDirectory> resolveBases(FlawDirectory flaw) {
    List<FlawDirectory> bases = new ArrayList<>();
    FlawDirectory last = flaw;
    while (last.metadata().base().isPresent()) {
      FlawId id = last.metadata().base().orElseThrow();
      FlawDirectory base = directories.get(id);
      if (base == null || id.prefix() != flaw.id().prefix()) {
        throw new CatalogException("its base " + id + " is not a valid flaw of the same pool");
      }
      if (bases.contains(base)) {
        throw new CatalogException("its bases form a cycle through " + id);
      }
      bases.add(0, base);
      last = base;
    }
    return bases;
  }

  private SortedMap<String, String> getRepairedSources(FlawIdPrefix prefix) {
    SortedMap<String, String> files =
        CatalogLayout.selectPackageFiles(sources, prefix.getPoolPackage());
    String subject = prefix.getSubjectName() + ".java";
    String text = sources.get(CatalogLayout.getSourcePath(FlawIdPrefix.SUBJECT_PACKAGE, subject));
    if (text == null) {
      throw new CatalogException(subject + " is missing from " + FlawIdPrefix.SUBJECT_PACKAGE);
    }

    files.put(subject, text);
    return files;
  }
}
