<#import "page-macros.ftlh" as macros>
<#import "messages.ftl" as messages>

<#macro renderMatrix catalog>
<table class="matrix">
<thead><tr><th>Flaw</th><#list catalog.engines as engine><th>${engine}</th></#list></tr></thead>
<tbody>
<#list catalog.flaws as flawView>
<tr><th><a href="#${flawView.anchor}">${flawView.flaw.id}</a><#if flawView.result.isUnconfirmed()> <b class="violated">flaw: ${flawView.flawStatus}; fix: ${flawView.fixStatus}</b></#if><small>${html.renderInline(flawView.flaw.title)}</small></th>
<#list catalog.engines as engine>
<#if flawView.findFlawedTotals(engine)?? || flawView.findRepairedTotals(engine)??>
<td data-label="${engine}"><div><i>flawed</i> <@macros.renderTotals flawView.findFlawedTotals(engine)!"" true/></div><div><i>fixed</i> <@macros.renderTotals flawView.findRepairedTotals(engine)!/></div></td>
<#else>
<td class="idle"><@macros.renderTotals/></td>
</#if>
</#list>
</tr>
</#list>
</tbody>
</table>
</#macro>

<#macro renderFlaw flawView catalog>
<article id="${flawView.anchor}">
<h3>${flawView.flaw.id}: ${html.renderInline(flawView.flaw.title)}</h3>
<ul class="facts">
<li>Flaw: ${flawView.flawStatus}</li>
<li>Fix: ${flawView.fixStatus}</li>
<li>Stress test: ${flawView.stressSummary}</li>
<#if flawView.flaw.base??><li>On top of ${flawView.flaw.base}</li></#if>
<#list flawView.references as id><li>${id}</li></#list>
<li><a href="#matrix">All flaws</a></li>
</ul>
<p><b>${flawView.rule.name}.</b> ${html.renderInline(flawView.rule.statement)}</p>
${html.renderParagraphs(catalog.removeDanglingLinks(flawView.flaw.explanation))}
<#if flawView.primaryFinding??><@macros.renderCounterexample flawView.primaryFinding/></#if>
<h4>Fix</h4>
${html.renderParagraphs(catalog.removeDanglingLinks(flawView.flaw.fix))}
<pre class="diff"><#list flawView.flaw.fixDiff?trim?split("\n") as line><span class="${line?matches(r"(---|\+\+\+|@@) .*")?then("muted", line?starts_with("+")?then("added", line?starts_with("-")?then("removed", "")))}">${line}</span></#list></pre>
<#if flawView.jdkFinding??>
<h3>${flawView.flaw.id} in the JDK's own ThreadPoolExecutor</h3>
<ul class="facts"><li>No patch</li><li>Stress test: ${flawView.jdkFinding.stressSummary}</li></ul>
<@macros.renderCounterexample flawView.jdkFinding/>
</#if>
</article>
</#macro>
