package dev.poolcheck.audit.report.view;

import dev.poolcheck.audit.report.text.ControlCharacterEscaper;
import dev.poolcheck.audit.report.text.ShellCommandFormatter;
import dev.poolcheck.audit.results.BaselineMatch;
import dev.poolcheck.audit.results.CheckTotals;
import dev.poolcheck.audit.results.Engine;
import dev.poolcheck.audit.results.Results;
import dev.poolcheck.audit.results.RunMetadata;
import dev.poolcheck.audit.results.RunOutcome;
import dev.poolcheck.audit.results.VariantRole;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** The template model of a catalog or audit run. */
public record RunView(Results results, ReportPaths paths) {
  public record EngineTrials(Engine engine, long trialCount) {}

  public RunMetadata getMetadata() {
    return results.run();
  }

  public boolean isCatalog() {
    return getMetadata().command().equals(RunMetadata.CATALOG);
  }

  /** Returns the view of the flaws; only for a catalog run. */
  public Object createCatalogView() {
    return ServiceLoader.load(CatalogViewFactory.class, RunView.class.getClassLoader())
        .findFirst()
        .orElseThrow(() -> new IllegalStateException("a catalog run's reports need the cli module"))
        .createView(this);
  }

  public List<FindingView> getFindings() {
    return results.findings().stream()
        .map(
            finding ->
                FindingView.of(finding, paths, results.findBaselineMatch(finding).orElse(null)))
        .sorted(Comparator.comparing(FindingView::isWaived))
        .toList();
  }

  public List<FindingView> getUnexpectedFindings() {
    return getFindings().stream().filter(FindingView::isUnexpected).toList();
  }

  public List<BaselineMatch> getBaselineMatches() {
    return Objects.requireNonNullElse(results.baseline(), List.of());
  }

  /** Returns the pools that must satisfy every rule: an audit's subject, or the repaired pools. */
  public List<SubjectView> getSubjects() {
    return listFullPoolSubjects(isCatalog() ? VariantRole.REPAIRED : null);
  }

  public List<SubjectView> getPublishedPools() {
    return listFullPoolSubjects(VariantRole.PUBLISHED);
  }

  private List<SubjectView> listFullPoolSubjects(@Nullable VariantRole role) {
    return SubjectView.of(
        results.checks().stream()
            .filter(check -> check.flaw() == null && check.role() == role)
            .toList(),
        getFindings().stream()
            .filter(view -> view.finding().flaw() == null && view.finding().role() == role)
            .toList());
  }

  public List<EngineTrials> getEngineTrials() {
    return Arrays.stream(Engine.values())
        .map(
            engine ->
                new EngineTrials(
                    engine,
                    CheckTotals.countDistinctTrials(
                        results.checks().stream().filter(check -> check.engine() == engine))))
        .filter(total -> total.trialCount() > 0)
        .toList();
  }

  public List<Engine> getIdleEngines() {
    List<Engine> activeEngines = getEngineTrials().stream().map(EngineTrials::engine).toList();
    return Arrays.stream(Engine.values())
        .filter(engine -> !activeEngines.contains(engine))
        .toList();
  }

  /** Returns each reason why the run is not a pass regardless of its verdicts, as one line. */
  public List<String> getProblems() {
    return new RunOutcome(results)
        .getProblems().stream().map(ControlCharacterEscaper::escapeToSingleLine).toList();
  }

  public boolean isRuleWaived(String subject, String rule) {
    return new RunOutcome(results).isRuleWaived(subject, rule);
  }

  public String getCommand() {
    return ShellCommandFormatter.formatCommand(getMetadata().command(), getMetadata().arguments());
  }

  /** Resolves {@code file} against the output directory. */
  public String resolvePath(String file) {
    return paths.directory().resolve(file).toString();
  }
}
