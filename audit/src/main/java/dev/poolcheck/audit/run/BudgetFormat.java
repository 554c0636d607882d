package dev.poolcheck.audit.run;

import java.time.Duration;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Parses and formats time budgets, such as {@code 90s}, {@code 5m} and {@code 1h30m}. */
public final class BudgetFormat {
  private static final Pattern BUDGET_PATTERN =
      Pattern.compile("(?:(\\d{1,4})h)?(?:(\\d{1,6})m)?(?:(\\d{1,8})s)?", Pattern.CASE_INSENSITIVE);

  private BudgetFormat() {}

  public static Duration parseBudget(String text) {
    Matcher matcher = BUDGET_PATTERN.matcher(text.strip());
    Duration budget =
        matcher.matches() && !text.isBlank()
            ? Duration.parse("PT" + matcher.group())
            : Duration.ZERO;
    if (budget.isZero()) {
      throw new InvalidInputException(
          "--budget takes a time such as 90s, 5m or 1h30m, not '" + text + "'");
    }
    return budget;
  }

  static String formatBudget(Duration budget) {
    return budget.toString().substring("PT".length()).toLowerCase(Locale.ROOT);
  }
}
