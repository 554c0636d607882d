package dev.poolcheck.cli.report;

import dev.poolcheck.audit.report.view.CatalogViewFactory;
import dev.poolcheck.audit.report.view.RunView;

/** Provides the {@link CatalogView} to the reports of a catalog run. */
public final class CatalogViewProvider implements CatalogViewFactory {
  @Override
  public CatalogView createView(RunView run) {
    return CatalogView.of(run);
  }
}
