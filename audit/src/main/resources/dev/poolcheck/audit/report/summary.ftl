<#import "messages.ftl" as messages>
<#if view.isCatalog()>
<#assign catalog = view.createCatalogView()>
<#list catalog.flaws as flawView>
${flawView.flaw.id?right_pad(8)} ${(flawView.flawStatus == "found")?then("found, fix " + flawView.fixStatus, flawView.flawStatus)?right_pad(17)} ${flawView.flaw.title?replace("`", "")}
</#list>

${messages.formatFlawSummary(catalog)}
<#list catalog.flaws?filter(flawView -> flawView.result.isUnconfirmed())>
Unconfirmed: <#items as flawView>${flawView.flaw.id} (flaw: ${flawView.flawStatus}; fix: ${flawView.fixStatus})<#sep>, </#items>.
</#list>
<#list view.publishedPools as pool>
${pool.name?cap_first}: violates ${messages.formatCount(pool.ruleTable.getRowsWithVerdict("violated")?size, "rule")}.
</#list>
</#if>
<#list view.subjects as subject>
${subject.name?replace(r"\s+", " ", "r")}: ${messages.formatFindingCount(subject.findings)}. Rules: ${messages.formatVerdictCounts(subject.ruleTable)}.
<#list ["inconclusive", "skipped"] as verdict>
<#list subject.ruleTable.getRowsWithVerdict(verdict) as row>
  Not tested (${verdict}): ${row.rule.name}: ${row.totals.figures}
</#list>
</#list>
</#list>
<#list view.baselineMatches as match>
Baseline: ${match.entry.signature} in ${match.entry.subject}, ${messages.formatBaselineMatch(match)}
</#list>
<#list view.unexpectedFindings?filter(findingView -> !findingView.waived) as findingView>
Violated: ${findingView.finding.rule}<#if view.isCatalog()> in ${findingView.finding.subject}</#if><#if findingView.finding.diagnosis.inheritedFlaw??> (${findingView.finding.diagnosis.signature}; see --allow-inherited)</#if><#if findingView.finding.hasProvisionalSignature()> (not shrunk)</#if>; stress test: ${findingView.stressSummary}
  ${findingView.replayCommand}
</#list>
<#if !view.isCatalog() && view.unexpectedFindings?filter(findingView -> !findingView.waived)?has_content>
To check a fix, audit again with --scenario and a finding's file.
</#if>
<#list view.problems as problem>
Not a pass. ${problem}
</#list>
<#if view.metadata.requiredSuite??>
Required suite: ${messages.formatSuiteProgress(view)}.<#if view.metadata.bounds["batches beyond the required suite"]??> Further batches of executions: ${view.metadata.bounds["batches beyond the required suite"]}.</#if>
</#if>
Trials: ${messages.formatTrialCounts(view)}. Seed: ${view.metadata.seed?c}.<#if view.metadata.shard??> Shard ${view.metadata.shard.index} of ${view.metadata.shard.count}.</#if>
Reports: ${view.resolvePath("REPORT.md")} and ${view.resolvePath("report.html")}
