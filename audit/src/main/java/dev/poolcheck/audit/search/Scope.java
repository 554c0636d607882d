package dev.poolcheck.audit.search;

import static java.util.stream.Collectors.toUnmodifiableSet;

import dev.poolcheck.contract.rules.Rule;
import dev.poolcheck.contract.rules.RuleRegistry;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What an audit looks for, and where.
 *
 * @param rules in the order of {@link RuleRegistry#getAllRules}
 * @param namedScenarios whether the named scenarios are the required suite, and not generated ones
 * @param only the one scenario to search, in place of both
 */
public record Scope(List<Rule> rules, boolean namedScenarios, @Nullable RegressionTarget only) {
  /** Every rule, in every scenario. */
  public static final Scope ALL = new Scope(RuleRegistry.getAllRules(), true, null);

  public Scope {
    rules = List.copyOf(rules);
  }

  Set<String> getRuleNames() {
    return rules.stream().map(Rule::getName).collect(toUnmodifiableSet());
  }
}
