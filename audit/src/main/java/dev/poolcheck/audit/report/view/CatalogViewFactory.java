package dev.poolcheck.audit.report.view;

/**
 * A service that joins a catalog run's results to the flaw catalogue. The JUnit kit has no
 * provider, and renders audits only. Its provider also has the templates {@code catalog.ftlmd} and
 * {@code page-catalog.ftlh}.
 */
public interface CatalogViewFactory {
  /** Returns the object that the templates get from {@code view.createCatalogView()}. */
  Object createView(RunView run);
}
