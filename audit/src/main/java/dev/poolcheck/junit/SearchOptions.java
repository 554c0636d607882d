package dev.poolcheck.junit;

import dev.poolcheck.audit.run.BudgetFormat;
import dev.poolcheck.audit.run.InvalidInputException;
import java.time.Duration;
import java.util.Properties;

/** The time budget and seed of an audit. */
record SearchOptions(Duration budget, long seed) {
  private static final String BUDGET_PROPERTY = "poolcheck.budget";
  private static final String SEED_PROPERTY = "poolcheck.seed";

  /**
   * Properties override code, so that a nightly job can run the same tests with a larger budget.
   */
  SearchOptions applyOverrides(Properties properties) {
    String budgetText = properties.getProperty(BUDGET_PROPERTY, "");
    String seedText = properties.getProperty(SEED_PROPERTY, "");
    return new SearchOptions(
        budgetText.isBlank() ? budget : parseBudget(budgetText),
        seedText.isBlank() ? seed : parseSeed(seedText));
  }

  private static Duration parseBudget(String text) {
    try {
      return BudgetFormat.parseBudget(text);
    } catch (InvalidInputException e) {
      throw new InvalidInputException(
          BUDGET_PROPERTY + " takes a time such as 20s, 5m or 1h30m, not '" + text + "'");
    }
  }

  private static long parseSeed(String text) {
    try {
      return Long.parseLong(text.strip());
    } catch (NumberFormatException e) {
      throw new InvalidInputException(
          SEED_PROPERTY + " takes a 64-bit integer, not '" + text + "'");
    }
  }
}
