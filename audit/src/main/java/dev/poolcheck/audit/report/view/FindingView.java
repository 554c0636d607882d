package dev.poolcheck.audit.report.view;

import dev.poolcheck.audit.jdk.JdkBug;
import dev.poolcheck.audit.report.text.ShellCommandFormatter;
import dev.poolcheck.audit.report.text.Templates;
import dev.poolcheck.audit.results.Baseline;
import dev.poolcheck.audit.results.BaselineMatch;
import dev.poolcheck.audit.results.CheckTotals;
import dev.poolcheck.audit.results.Engine;
import dev.poolcheck.audit.results.Finding;
import dev.poolcheck.audit.results.VariantRole;
import dev.poolcheck.contract.rules.Basis;
import dev.poolcheck.contract.rules.RuleRegistry;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The template model of one finding.
 *
 * @param path the finding's file, as a command-line argument
 * @param link the finding's file, as a URI relative to the report
 * @param baselineMatch the matching baseline entry, if any
 */
public record FindingView(
    Finding finding, String path, String link, @Nullable BaselineMatch baselineMatch) {
  static FindingView of(Finding finding, ReportPaths paths, @Nullable BaselineMatch baselineMatch) {
    return new FindingView(
        finding,
        toSlashPath(paths.directory().resolve(finding.file())),
        paths.linkPrefix() + finding.file(),
        baselineMatch);
  }

  /** Returns a view for printing outside a report. Its links are derived from {@code file}. */
  public static FindingView ofStandalone(Finding finding, Path file) {
    return new FindingView(
        finding, toSlashPath(file), ReportPaths.encodeUri(toSlashPath(file)), null);
  }

  private static String toSlashPath(Path path) {
    String slashPath = path.toString().replace(File.separatorChar, '/');
    return slashPath.startsWith("-") ? "./" + slashPath : slashPath;
  }

  /** Returns the path of the full trace, in the same directory as {@code findingFile}. */
  public static String toTraceFileName(String findingFile) {
    return findingFile.replaceFirst("\\.json$", "") + ".trace.txt";
  }

  public String getTraceLink() {
    return toTraceFileName(link);
  }

  /** Returns an HTML id derived from the file name, and so unique in the run. */
  public String getAnchor() {
    return finding.file().replaceFirst("\\.json$", "").replace('/', '-');
  }

  /** Returns false for a finding in a flawed or published variant of the catalogue. */
  public boolean isUnexpected() {
    return finding.role() != VariantRole.FLAWED && finding.role() != VariantRole.PUBLISHED;
  }

  public boolean isWaived() {
    return baselineMatch != null && baselineMatch.status() == BaselineMatch.Status.WAIVED;
  }

  /** Returns a baseline entry; empty if the finding is expected, listed already or unshrunk. */
  public Optional<String> getBaselineEntry() {
    return isUnexpected() && baselineMatch == null && !finding.hasProvisionalSignature()
        ? Optional.of(Baseline.formatEntry(finding))
        : Optional.empty();
  }

  public RuleView getRule() {
    boolean isComponentCheck =
        finding.flaw() != null && RuleRegistry.findByName(finding.rule()).isEmpty();
    return isComponentCheck
        ? RuleView.ofComponent(finding.rule())
        : RuleView.ofRule(finding.rule());
  }

  /** Returns the basis on which the symptom is forbidden; empty if it is unknown. */
  public Optional<Basis> getBasis() {
    return getRule().findBasis(finding.diagnosis());
  }

  public Interleaving getInterleaving() {
    return Interleaving.of(finding.witness().interleaving());
  }

  public Interleaving getTrace() {
    return Interleaving.of(finding.witness().trace());
  }

  public String getReplayCommand() {
    return ShellCommandFormatter.formatCommand("replay", List.of(path));
  }

  public String formatExplainCommand(String name) {
    return ShellCommandFormatter.formatCommand("explain", List.of(name));
  }

  public String getStressSummary() {
    boolean isUncounted = finding.realThreads() == null && finding.engine() == Engine.JCSTRESS;
    return isUncounted ? "seen, not counted" : formatStressCounts(finding.realThreads());
  }

  public static String formatStressCounts(Finding.@Nullable StressCounts stressCounts) {
    if (stressCounts == null) {
      return "not run";
    }
    if (stressCounts.trials() == 0) {
      return "no sample reached the rule";
    }
    String ratio = CheckTotals.formatRatio(stressCounts.violations(), stressCounts.trials());
    return stressCounts.violations() == 0 ? "model only (" + ratio + ")" : ratio;
  }

  /** Returns the JDK bug that the subject inherits, if this release knows its id. */
  public Optional<JdkBug> getInheritedBug() {
    return Optional.ofNullable(finding.diagnosis().inheritedFlaw()).flatMap(JdkBug::findById);
  }

  /** Returns the CERT and CWE ids of the inherited JDK bug, or else those of the rule. */
  public List<String> getReferences() {
    return getInheritedBug()
        .map(bug -> RuleView.formatReferences(JdkBug.CERT_IDS, JdkBug.CWE_IDS))
        .orElseGet(() -> getRule().getReferences());
  }

  /** Returns no traits for an inherited JDK bug, which a trait would only hide. */
  public List<String> getSuggestedTraits() {
    return getInheritedBug().isPresent() ? List.of() : finding.diagnosis().excusingTraits();
  }

  public String toMarkdown() {
    return Templates.renderTemplate("finding.ftlmd", this);
  }
}
