package dev.poolcheck.cli.report;

import dev.poolcheck.audit.report.text.ShellCommandFormatter;
import dev.poolcheck.audit.report.view.FindingView;
import dev.poolcheck.audit.report.view.RuleView;
import dev.poolcheck.audit.results.CheckResult;
import dev.poolcheck.audit.results.CheckTotals;
import dev.poolcheck.audit.results.Engine;
import dev.poolcheck.audit.results.Finding;
import dev.poolcheck.audit.results.FlawResult;
import dev.poolcheck.audit.results.RunMetadata;
import dev.poolcheck.audit.results.VariantRole;
import dev.poolcheck.audit.results.Verdict;
import dev.poolcheck.flaws.Flaw;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The template model of one catalogued flaw, with its checks and findings. */
public record FlawView(
    Flaw flaw, FlawResult result, List<CheckResult> checks, List<FindingView> findings) {

  /** The totals of one engine on one pool variant. */
  public record EvidenceRow(
      String variant, Engine engine, @Nullable String test, CheckTotals totals) {}

  public String getAnchor() {
    return MarkdownResources.toAnchor(flaw.id());
  }

  public RuleView getRule() {
    return flaw.rule()
        .map(RuleView::ofRule)
        .orElseGet(() -> RuleView.ofComponent(flaw.part().orElseThrow()));
  }

  /** Returns the flaw's CERT and CWE ids, which are more specific than its rule's. */
  public List<String> getReferences() {
    return RuleView.formatReferences(flaw.cert(), flaw.cwe());
  }

  /**
   * Returns true if the published design lacks this flaw, and the patch removes a guard from it.
   */
  public boolean isRemovedGuard() {
    return flaw.design().getPublishedSubject().isEmpty() && !flaw.alsoInJdk();
  }

  /** Returns a finding of the flawed variant, preferring one with a deterministic replay. */
  public Optional<FindingView> getPrimaryFinding() {
    return findPreferredFinding(VariantRole.FLAWED);
  }

  public Optional<FindingView> getJdkFinding() {
    return flaw.alsoInJdk() ? findPreferredFinding(VariantRole.PUBLISHED) : Optional.empty();
  }

  private Optional<FindingView> findPreferredFinding(VariantRole role) {
    return findings.stream()
        .filter(view -> view.finding().role() == role)
        .min(
            Comparator.comparing((FindingView view) -> view.finding().engine() == Engine.JCSTRESS)
                .thenComparing(view -> view.finding().engine()));
  }

  public @Nullable CheckTotals findFlawedTotals(Engine engine) {
    return CheckTotals.ofMatching(
        checks, check -> check.role() == VariantRole.FLAWED && check.engine() == engine);
  }

  public @Nullable CheckTotals findRepairedTotals(Engine engine) {
    return CheckTotals.ofMatching(
        checks, check -> check.role() == VariantRole.REPAIRED && check.engine() == engine);
  }

  /** Returns the engines that found the flaw under a controlled scheduler. */
  public List<Engine> getModelEngines() {
    return checks.stream()
        .filter(check -> check.role() == VariantRole.FLAWED && check.verdict() == Verdict.VIOLATED)
        .map(CheckResult::engine)
        .filter(engine -> engine != Engine.JCSTRESS)
        .distinct()
        .sorted()
        .toList();
  }

  public String getStressSummary() {
    Finding.StressCounts stressCounts = findStressCounts();
    // "Model only" would imply that the explorer or Lincheck found the flaw.
    return stressCounts != null && stressCounts.trials() > 0 && result.flawed() != Verdict.VIOLATED
        ? CheckTotals.formatRatio(stressCounts.violations(), stressCounts.trials())
        : FindingView.formatStressCounts(stressCounts);
  }

  boolean isFoundByStress() {
    Finding.StressCounts stressCounts = findStressCounts();
    return stressCounts != null && stressCounts.violations() > 0;
  }

  private Finding.@Nullable StressCounts findStressCounts() {
    CheckTotals stressTotals = findFlawedTotals(Engine.JCSTRESS);
    return stressTotals == null
        ? getPrimaryFinding().map(view -> view.finding().realThreads()).orElse(null)
        : new Finding.StressCounts(stressTotals.violations(), stressTotals.trials());
  }

  public List<EvidenceRow> getEvidenceRows() {
    Map<List<?>, List<CheckResult>> checksByRow = new LinkedHashMap<>();
    checks.stream()
        .sorted(
            Comparator.comparing(
                    CheckResult::role, Comparator.nullsLast(Comparator.<VariantRole>naturalOrder()))
                .thenComparing(CheckResult::engine))
        .forEach(
            check ->
                checksByRow
                    .computeIfAbsent(
                        Arrays.asList(check.role(), check.engine(), check.test(), check.rule()),
                        key -> new ArrayList<>())
                    .add(check));
    return checksByRow.values().stream()
        .map(
            rowChecks -> {
              CheckResult first = rowChecks.get(0);
              return new EvidenceRow(
                  describeVariant(first), first.engine(), first.test(), CheckTotals.of(rowChecks));
            })
        .toList();
  }

  private String describeVariant(CheckResult check) {
    if (check.role() == null) {
      return check.subject();
    }
    return switch (check.role()) {
      case FLAWED -> "With the flaw";
      case BASE -> "With this fix, but still " + flaw.base().orElse("its base");
      case REPAIRED -> "Repaired";
      case PUBLISHED -> flaw.alsoInJdk() ? "The JDK's ThreadPoolExecutor" : "As published";
    };
  }

  /** Returns the verdict on the flawed variant as report text. */
  public String getFlawStatus() {
    return switch (result.flawed()) {
      case VIOLATED -> "found";
      case HELD -> "not found";
      case SKIPPED, INCONCLUSIVE -> result.flawed().toString();
    };
  }

  /** Returns the verdict on the fix as report text. */
  public String getFixStatus() {
    return switch (result.getFixVerdict()) {
      case VIOLATED -> "does not hold";
      case HELD -> "holds";
      case SKIPPED, INCONCLUSIVE -> result.getFixVerdict().toString();
    };
  }

  public String getRecheckCommand() {
    return ShellCommandFormatter.formatCommand(RunMetadata.CATALOG, List.of(flaw.id()));
  }
}
