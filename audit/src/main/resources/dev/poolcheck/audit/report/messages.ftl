<#-- Wording that every format shares. Functions return plain text, which the caller escapes. -->
<#function formatCount count noun>
  <#return count + " " + noun + (count == 1)?then("", "s")>
</#function>

<#function formatFindingCount findings>
  <#local waivedCount = findings?filter(findingView -> findingView.waived)?size>
  <#return formatCount(findings?size, "finding") + (waivedCount gt 0)?then(", " + waivedCount + " waived", "")>
</#function>

<#function formatBaselineMatch match>
  <#local expiryDate = match.entry.expires!"">
  <#local preposition = (match.status == "expired")?then(" after ", " until ")>
  <#local showsDate = expiryDate?has_content && match.status != "not seen">
  <#return match.status + showsDate?then(preposition + expiryDate, "") + ": " + match.entry.reason?replace(r"\s+", " ", "r")>
</#function>

<#function formatTrialCounts run>
  <#return run.engineTrials?map(total -> total.engine + " " + total.trialCount)?join(", ", "none")>
</#function>

<#function formatSuiteProgress run>
  <#return run.metadata.requiredSuite.completed + " of " + formatCount(run.metadata.requiredSuite.total, "scenario")>
</#function>

<#function formatVerdictCounts ruleTable>
  <#return ["violated", "held", "inconclusive", "skipped"]
      ?filter(verdict -> ruleTable.getRowsWithVerdict(verdict)?has_content)
      ?map(verdict -> ruleTable.getRowsWithVerdict(verdict)?size + " " + verdict)
      ?join(", ", "none checked")>
</#function>

<#function formatSection flaw>
  <#return flaw.section?matches(r"\d.*")?then("§" + flaw.section, 'under "' + flaw.section + '"')>
</#function>

<#function formatFlawSummary catalog>
  <#local found = catalog.foundFlaws>
  <#local fixedFlaws = found?filter(flawView -> flawView.fixStatus == "holds")>
  <#local fixes = (fixedFlaws?size == found?size)?then("each", fixedFlaws?size + " of them")>
  <#return found?size + " of " + formatCount(catalog.flaws?size, "flaw") + " found"
      + found?has_content?then(", and the fix holds for " + fixes + ".", ".")>
</#function>

<#function listMethodRows run>
  <#local environment = run.metadata.environment>
  <#local rows = [
      ["Commit", environment.commit!"not a checkout"],
      ["Started", run.metadata.started + "; took " + (run.metadata.elapsedMillis / 1000)?round + " s"],
      ["JDK", environment.jdk],
      ["Machine", environment.os + ", " + formatCount(environment.cpus, "CPU")],
      ["JVM flags", environment.jvmFlags?join(" ", "none")],
      ["Versions", environment.versions?keys?map(tool -> tool + " " + environment.versions[tool])?join(", ")],
      ["Seed", run.metadata.seed?c],
      ["Trials", formatTrialCounts(run)]]>
  <#if run.metadata.requiredSuite??>
    <#local rows += [["Required suite", formatSuiteProgress(run)]]>
  </#if>
  <#if run.metadata.shard??>
    <#local rows += [["Shard", run.metadata.shard.index + " of " + run.metadata.shard.count]]>
  </#if>
  <#list run.metadata.bounds as name, value>
    <#local rows += [[name?cap_first, value]]>
  </#list>
  <#return rows>
</#function>

<#assign baselineEntryHint = "To accept this for now, give it a reason and add it to the list in a baseline file, {\"format\": 1, \"known\": [ ]}:">
<#assign unshrunkNote = "Not shrunk: the scenario may have unnecessary operations, and the signature is not final. A longer budget shrinks it">
<#assign baselineLegend = "\"Not seen\" does not mean fixed: a search can miss a bug that is still there.">
<#assign scenarioLegend = "A line is a round; the clients (A, B, C) on one line race.">
<#assign figuresLegend = "\"k of N\" counts the trials that violated the rule. \"Reached\" counts those in which the "
    + "rule's precondition held, if not all. \"Held\" means not seen in those trials, never proved.">
