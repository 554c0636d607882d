<#import "page-macros.ftlh" as macros>
<#import "messages.ftl" as messages>
<#if view.isCatalog()>
<#import "page-catalog.ftlh" as catalogMacros>
<#assign catalog = view.createCatalogView()>
</#if>
<#assign title = view.isCatalog()?then("Concurrency flaws in thread pool designs",
    "Audit of " + view.subjects?map(subject -> subject.name)?join(", ", "a thread pool"))>
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${title}</title>
<style>
<#include "page.css" parse=false>
</style>
</head>
<body>
<h1>${title}</h1>
<#list view.problems>
<div class="problems"><b>This run is not a pass.</b><ul><#items as problem><li>${problem}</li></#items></ul></div>
</#list>
<#if view.metadata.shard??>
<p>This is shard ${view.metadata.shard.index} of ${view.metadata.shard.count}.</p>
</#if>
<#if view.isCatalog()>
<p class="lead">${messages.formatFlawSummary(catalog)}<#if catalog.omittedIds?has_content> This run omits ${messages.formatCount(catalog.omittedIds?size, "other flaw")}.</#if></p>
<#else>
<p class="lead">${messages.formatFindingCount(view.findings)}.<#list view.subjects as subject> <a href="#matrix">Rules</a>: ${messages.formatVerdictCounts(subject.ruleTable)}.</#list></p>
</#if>
<#list view.unexpectedFindings?filter(findingView -> !findingView.waived)>
<ul class="problems"><#items as findingView><li><a href="#${findingView.anchor}">${findingView.finding.rule}</a><#if view.isCatalog()> in ${findingView.finding.subject}</#if>: ${findingView.finding.diagnosis.message}</li></#items></ul>
</#list>
<#list view.unexpectedFindings as findingView><@macros.renderFinding findingView/></#list>
<#list view.baselineMatches>
<h2>Baseline</h2>
<p class="muted">${messages.baselineLegend}</p>
<ul><#items as match><li><code>${match.entry.signature}</code> in <code>${match.entry.subject}</code>, ${messages.formatBaselineMatch(match)}</li></#items></ul>
</#list>
<h2 id="matrix">${view.isCatalog()?then("Flaws", "Rules")} by engine</h2>
<p class="muted">${messages.figuresLegend} <a href="#method">Method</a></p>
<#if view.isCatalog()>
<@catalogMacros.renderMatrix catalog/>
<#else>
<#list view.subjects as subject><@macros.renderRuleTable subject/></#list>
</#if>
<#if view.isCatalog()>
<#list catalog.designs as designView>
<h2>${designView.design.getTitle()}</h2>
<#list designView.flaws as flawView><@catalogMacros.renderFlaw flawView catalog/></#list>
</#list>
<#list view.subjects>
<h2>The repaired pools</h2>
<#items as pool>
<details><summary><code>${pool.name}</code>: ${messages.formatVerdictCounts(pool.ruleTable)}</summary><@macros.renderRuleTable pool/></details>
</#items>
</#list>
<#list view.publishedPools>
<h2>The pools as published</h2>
<#items as pool>
<details><summary><code>${pool.name}</code>: ${messages.formatVerdictCounts(pool.ruleTable)}</summary>
<@macros.renderRuleTable pool true/>
<#list pool.findings as findingView><@macros.renderFinding findingView/></#list>
</details>
</#items>
</#list>
</#if>
<h2 id="method">Method</h2>
<pre class="command">${view.command}</pre>
<dl>
<#list messages.listMethodRows(view) as row><dt>${row[0]}</dt><dd>${row[1]}</dd></#list>
<#list view.metadata.environment.jarHashes as name, hash><dt>${name}</dt><dd><code>${hash}</code></dd></#list>
</dl>
</body>
</html>
