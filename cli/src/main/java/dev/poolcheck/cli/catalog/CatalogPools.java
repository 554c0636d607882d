package dev.poolcheck.cli.catalog;

import dev.poolcheck.audit.subject.BuiltInPools;
import dev.poolcheck.audit.subject.ClassPath;
import dev.poolcheck.flaws.Catalog;
import dev.poolcheck.pool.WorkerPool;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The flawed, published and repaired pools, which the command line can audit by class name. */
public final class CatalogPools implements BuiltInPools {
  @Override
  public List<Path> getClassPath() {
    return List.of(
        ClassPath.getCodeSource(WorkerPool.class), ClassPath.getCodeSource(Catalog.class));
  }

  @Override
  public Map<String, String> getSourceTexts(String className) {
    return Catalog.getSubjectSources(className);
  }
}
