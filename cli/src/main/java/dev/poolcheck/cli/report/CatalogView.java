package dev.poolcheck.cli.report;

import dev.poolcheck.audit.report.view.FindingView;
import dev.poolcheck.audit.report.view.RuleView;
import dev.poolcheck.audit.report.view.RunView;
import dev.poolcheck.audit.results.CheckResult;
import dev.poolcheck.audit.results.Engine;
import dev.poolcheck.audit.results.FlawResult;
import dev.poolcheck.audit.results.Verdict;
import dev.poolcheck.flaws.Catalog;
import dev.poolcheck.flaws.Flaw;
import dev.poolcheck.flaws.PoolDesign;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The template model of a catalog run: each checked flaw with its catalogue entry.
 *
 * @param unknownIds the flaws in the results that this release's catalogue lacks
 */
public record CatalogView(List<FlawView> flaws, List<String> unknownIds) {
  /** A design of which at least one flaw was checked. */
  public record DesignView(PoolDesign design, List<FlawView> flaws) {
    public List<String> getEssayLinks() {
      return MarkdownResources.createSectionLinks(design.getEssay().orElse(""));
    }
  }

  static CatalogView of(RunView run) {
    Map<String, FlawResult> results = new LinkedHashMap<>();
    run.results().flaws().forEach(result -> results.put(result.id(), result));
    List<FindingView> findings = run.getFindings();
    List<FlawView> flaws = new ArrayList<>();
    for (Flaw flaw : Catalog.getFlaws()) {
      String id = flaw.id();
      FlawResult result = results.remove(id);
      if (result != null) {
        flaws.add(
            new FlawView(
                flaw,
                result,
                run.results().checks().stream().filter(check -> id.equals(check.flaw())).toList(),
                findings.stream().filter(view -> id.equals(view.finding().flaw())).toList()));
      }
    }
    return new CatalogView(List.copyOf(flaws), List.copyOf(results.keySet()));
  }

  public List<DesignView> getDesigns() {
    return Arrays.stream(PoolDesign.values())
        .map(
            design ->
                new DesignView(
                    design, flaws.stream().filter(view -> view.flaw().design() == design).toList()))
        .filter(design -> !design.flaws().isEmpty())
        .toList();
  }

  public List<Engine> getEngines() {
    return flaws.stream()
        .flatMap(flaw -> flaw.checks().stream())
        .map(CheckResult::engine)
        .distinct()
        .sorted()
        .toList();
  }

  public List<FlawView> getFoundFlaws() {
    return flaws.stream().filter(flaw -> flaw.result().flawed() == Verdict.VIOLATED).toList();
  }

  public List<FlawView> getFlawsFoundByStress() {
    return getFoundFlaws().stream().filter(FlawView::isFoundByStress).toList();
  }

  /** Returns the ids of the catalogued flaws that this run did not check. */
  public List<String> getOmittedIds() {
    List<String> checkedIds = getFlawIds();
    return Catalog.getFlaws().stream()
        .map(Flaw::id)
        .filter(id -> !checkedIds.contains(id))
        .toList();
  }

  /** Returns every rule that the report mentions, for its table of rules. */
  public List<RuleView> listRules(RunView run) {
    Set<String> components =
        Catalog.getFlaws().stream()
            .flatMap(flaw -> flaw.part().stream())
            .collect(Collectors.toSet());
    return RuleView.listInRegistryOrder(
            Stream.concat(
                flaws.stream().map(flaw -> flaw.getRule().name()),
                run.results().checks().stream().map(CheckResult::rule)))
        .stream()
        .map(rule -> components.contains(rule.name()) ? RuleView.ofComponent(rule.name()) : rule)
        .toList();
  }

  /** Replaces links to flaws that are not in this report with their text. */
  public String removeDanglingLinks(String markdown) {
    return MarkdownResources.retainFlawLinks(getFlawIds(), markdown);
  }

  public String getChecklist() {
    return removeDanglingLinks(MarkdownResources.readChecklist());
  }

  public String getLimits() {
    return removeDanglingLinks(MarkdownResources.readLimits());
  }

  private List<String> getFlawIds() {
    return flaws.stream().map(view -> view.flaw().id()).toList();
  }
}
