package dev.poolcheck.contract.rules;

import dev.poolcheck.contract.history.SettingKey;
import dev.poolcheck.contract.history.SubjectCapabilities;
import dev.poolcheck.contract.operation.Operation;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** One property of a thread pool. To add one, extend this and list it in {@link RuleRegistry}. */
public abstract class Rule {
  private final RuleDocumentation documentation;

  Rule(RuleDocumentation documentation) {
    this.documentation = documentation;
  }

  public final String getName() {
    return documentation.name();
  }

  final RuleDocumentation getDocumentation() {
    return documentation;
  }

  /** Returns why no scenario can test this rule with {@code capabilities}; empty if one can. */
  public final Optional<String> findSkipReason(SubjectCapabilities capabilities) {
    Optional<String> unreadSettingReason =
        getRequiredSettings().stream()
            .filter(setting -> !capabilities.readsSetting(setting))
            .findFirst()
            .map(setting -> "create never reads " + setting.getAccessorName());
    List<Operation> alternatives = getAlternativeRequiredOperations();
    if (unreadSettingReason.isPresent()
        || alternatives.isEmpty()
        || alternatives.stream().anyMatch(capabilities::supports)) {
      return unreadSettingReason;
    }
    return Optional.of(
        alternatives.stream()
            .map(Operation::getVerb)
            .collect(Collectors.joining(" or ", "the pool has no ", "")));
  }

  /** Returns the settings that the subject must read for the rule to apply. */
  List<SettingKey> getRequiredSettings() {
    return List.of();
  }

  /** Returns operations of which the pool must support one; empty if it needs none. */
  List<Operation> getAlternativeRequiredOperations() {
    return List.of();
  }

  /** Reports this rule's checks to {@code collector}. The history may be incomplete. */
  abstract void verifyHistory(HistoryAnalysis analysis, ViolationCollector collector);

  @Override
  public final String toString() {
    return getName();
  }
}
