<#assign trace = view.trace>
${view.finding.subject} violates ${view.finding.rule}
${view.finding.diagnosis.message}

<#if view.finding.witness.scenario??>
${view.finding.witness.scenario?trim}

</#if>
${trace.diagram}
<#list view.finding.witness.endState>

At the end:
<#items as stateLine>
- ${stateLine}
</#items>
</#list>
<#if trace.sourceRows?has_content>

${trace.sourceListing}
</#if>
