package dev.poolcheck.audit.search;

import dev.poolcheck.audit.engines.StressResultAdapter;
import dev.poolcheck.audit.results.Engine;
import dev.poolcheck.audit.results.Finding;
import dev.poolcheck.stress.runner.ViolationSample;
import java.io.IOException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Saves the violations of one jcstress launch as findings, while the launch runs. */
final class StressFindingCollector {
  private final AuditContext context;
  private final FindingStore findings;
  private final String launchName;
  private final Map<String, ViolationSample> sampleByFile = new LinkedHashMap<>();

  /** {@code launchName} keeps the file names of two launches apart. */
  StressFindingCollector(AuditContext context, FindingStore findings, String launchName) {
    this.context = context;
    this.findings = findings;
    this.launchName = launchName;
  }

  /** Saves {@code sample} if it is its execution's primary violation and no finding covers it. */
  void addSample(ViolationSample sample) throws IOException {
    Set<String> rules = context.scope().getRuleNames();
    if (!rules.contains(sample.rule()) || !Collections.disjoint(rules, sample.maskingRules())) {
      return;
    }
    String name =
        "%s-%s-%s-%d"
            .formatted(sample.rule(), sample.symptom(), launchName, sampleByFile.size() + 1);
    Finding finding =
        StressResultAdapter.createUncountedFinding(
            context.createCheckKey(Engine.JCSTRESS),
            name,
            context.subject().recipe(),
            sample.rule(),
            sample.toSummary(1));
    if (findings.addFinding(finding)) {
      sampleByFile.put(finding.file(), sample);
    }
  }

  /** Gives each finding its "k of N", from the {@code results} of the launch's jobs. */
  void recordCounts(List<StressResultAdapter> results) {
    sampleByFile.forEach(
        (file, sample) ->
            results
                .get(sample.jobIndex())
                .getStressCounts(sample.rule(), sample.symptom())
                .ifPresent(
                    counts ->
                        context.resultCollector().recordStressCounts(file, sample.rule(), counts)));
  }
}
