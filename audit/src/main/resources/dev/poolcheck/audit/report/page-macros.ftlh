<#import "messages.ftl" as messages>

<#macro renderInterleaving interleaving>
<div class="columns" style="--columns: ${interleaving.threads?size?c}">
<div class="threads"><#list interleaving.threads as thread><b class="t${thread?index % 6}">${thread}</b></#list></div>
<ol>
<#list interleaving.rows as row>
<#if row.threadIndex lt 0>
<li class="note">${row.text}</li>
<#else>
<li style="--column: ${row.threadIndex?c}"><div class="step t${row.threadIndex % 6}"><b>${interleaving.threads[row.threadIndex]}</b> ${row.text}<#if row.location?has_content> <small>${row.location}</small></#if><#if row.source?has_content> <code>${row.source}</code></#if></div></li>
</#if>
</#list>
</ol>
</div>
</#macro>

<#macro renderCounterexample findingView>
<#local counterexample = findingView.finding.witness>
<p class="happened">${findingView.finding.diagnosis.message}</p>
<#if counterexample.scenario??>
<h4>Scenario <span>${messages.scenarioLegend}</span></h4>
<pre>${counterexample.scenario?trim}</pre>
</#if>
<#if counterexample.interleaving?has_content>
<h4>Interleaving <span>Time runs down.</span></h4>
<@renderInterleaving findingView.interleaving/>
</#if>
<#if counterexample.trace?has_content>
<details><summary>Full trace (${messages.formatCount(counterexample.trace?size, "step")})</summary><pre>${findingView.trace.diagram}</pre></details>
</#if>
<#if counterexample.history??>
<h4>History <span>${counterexample.test!}</span></h4>
<pre>${counterexample.history}</pre>
</#if>
<#list counterexample.endState>
<h4>At the end</h4>
<ul><#items as stateLine><li>${stateLine}</li></#items></ul>
</#list>
<h4>${counterexample.seed???then("Replay", "Run it again")}</h4>
<pre class="command">${findingView.replayCommand}</pre>
</#macro>

<#macro renderFinding findingView>
<#local diagnosis = findingView.finding.diagnosis>
<article id="${findingView.anchor}">
<h3><code>${findingView.finding.subject}</code> violates ${findingView.finding.rule}</h3>
<p>${html.renderInline(findingView.rule.statement)}</p>
<ul class="facts">
<#if findingView.basis??><li title="${findingView.basis.getDescription()}">Basis: ${findingView.basis.getLabel()}</li></#if>
<li>Found by ${findingView.finding.engine}</li>
<li>Stress test: ${findingView.stressSummary}</li>
<#if findingView.baselineMatch??><li>In the baseline, ${messages.formatBaselineMatch(findingView.baselineMatch)}</li></#if>
<#list diagnosis.alsoBroken as rule><li>Also violates ${rule}</li></#list>
<#if diagnosis.inheritedFlaw??><li>Inherited from the JDK: ${diagnosis.inheritedFlaw}<#if !findingView.waived>; <code>--allow-inherited</code> or <code>allowInherited()</code> accepts it</#if></li></#if>
<#if findingView.finding.hasProvisionalSignature()><li>${messages.unshrunkNote}</li></#if>
<#list findingView.suggestedTraits as trait><li>If deliberate: <code>--trait ${trait}</code></li></#list>
<#list findingView.references as id><li>${id}</li></#list>
</ul>
<@renderCounterexample findingView/>
<#if findingView.baselineEntry??>
<h4>Baseline <span>${messages.baselineEntryHint}</span></h4>
<pre class="command">${findingView.baselineEntry}</pre>
</#if>
</article>
</#macro>

<#-- Only unexpected violations are red, so an injected flaw gets the class "expected". -->
<#macro renderTotals totals="" expected=false>
<#if totals?has_content && expected && totals.verdict == "held"><span class="muted">not seen</span> ${totals.figures}<#elseif totals?has_content><b class="${(expected && totals.verdict == "violated")?then("expected", totals.verdict)}">${totals.verdict}</b> ${totals.figures}<#else><span class="muted">not run</span></#if><#t>
</#macro>

<#macro renderRuleTable subject expected=false>
<table class="matrix">
<thead><tr><th>Rule</th><#list subject.ruleTable.engines as engine><th>${engine}</th></#list></tr></thead>
<tbody>
<#list subject.ruleTable.rows as row>
<#local firstFinding = subject.getFindingsViolating(row.rule.name)?first!>
<tr><th><#if firstFinding?has_content><a href="#${firstFinding.anchor}">${row.rule.name}</a><#else>${row.rule.name}</#if><small>${html.renderInline(row.rule.statement)}</small></th>
<#list subject.ruleTable.engines as engine><td data-label="${engine}"><@renderTotals row.findTotals(engine)!"" expected/></td></#list></tr>
</#list>
</tbody>
</table>
</#macro>
