package dev.poolcheck.cli.replay;

import dev.poolcheck.audit.results.CredentialMasker;
import java.util.ArrayList;
import java.util.List;

/** Combines a finding's JVM options with those of {@code replay --jvm-arg}. */
final class ReplayJvmArgs {
  private ReplayJvmArgs() {}

  /**
   * A supplied option replaces a saved one that has a credential and the same name. The others are
   * appended, and so take precedence.
   */
  static List<String> combineOptions(List<String> saved, List<String> supplied) {
    List<String> remaining = new ArrayList<>(supplied);
    List<String> combined = new ArrayList<>();
    for (String option : saved) {
      boolean hasCredential = CredentialMasker.containsMask(CredentialMasker.maskArgument(option));
      int index = remaining.stream().map(ReplayJvmArgs::getName).toList().indexOf(getName(option));
      combined.add(hasCredential && index >= 0 ? remaining.remove(index) : option);
    }
    combined.addAll(remaining);
    return combined;
  }

  private static String getName(String option) {
    return CredentialMasker.maskUrls(option).split("=", 2)[0];
  }
}
