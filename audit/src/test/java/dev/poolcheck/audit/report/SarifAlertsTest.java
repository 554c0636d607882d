package dev.poolcheck.audit.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.poolcheck.audit.jdk.JdkBug;
import dev.poolcheck.audit.results.Counterexample;
import dev.poolcheck.audit.results.Diagnosis;
import dev.poolcheck.audit.results.Engine;
import dev.poolcheck.audit.results.Finding;
import dev.poolcheck.audit.results.Recipe;
import dev.poolcheck.audit.results.ResultFixtures;
import dev.poolcheck.audit.results.Results;
import dev.poolcheck.audit.results.RunMetadata;
import dev.poolcheck.audit.results.TraceStep;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The properties by which GitHub code scanning displays and tracks an alert. */
class SarifAlertsTest {
  private static final Recipe FILE = createRecipe(Recipe.Kind.FILE, "./src/Pool.java");
  private static final Diagnosis LOST = createDiagnosis("task-lost");

  @Test
  void everyCodeFlowStepHasAPhysicalLocation() throws IOException {
    JsonNode alerts = renderAlerts(createFinding("a", FILE, LOST, "Pool.java:7", "Queue.java:9"));

    assertThat(alerts.at("/0/codeFlows/0/threadFlows/0/locations"))
        .extracting(step -> formatLocation(step.get("location")))
        .containsExactly("src/Pool.java:7", "src/Pool.java:7", "Queue.java:9");
    assertThat(formatLocation(alerts.at("/0/locations/0"))).isEqualTo("src/Pool.java:7");
  }

  @ParameterizedTest
  @EnumSource(Recipe.Kind.class)
  void alertIdentityIsIndependentOfTheSchedule(Recipe.Kind kind) throws IOException {
    Recipe recipe = createRecipe(kind, "Pool");
    JsonNode first = renderAlerts(createFinding("a", recipe, LOST, "Pool.java:7", "Queue.java:9"));
    JsonNode second = renderAlerts(createFinding("b", recipe, LOST, "Lock.java:1", "Pool.java:8"));

    assertThat(getIdentity(first.get(0))).isEqualTo(getIdentity(second.get(0)));
  }

  @Test
  void findingsOnOneLineKeepSeparateIdentitiesInAnyOrder() throws IOException {
    Finding lost = createFinding("a", FILE, LOST, "Pool.java:7", "Pool.java:7");
    Finding stranded =
        createFinding("b", FILE, createDiagnosis("task-stranded"), "Pool.java:7", "Pool.java:7");

    JsonNode alerts = renderAlerts(lost, stranded);

    assertThat(getIdentity(alerts.get(0))).isNotEqualTo(getIdentity(alerts.get(1)));
    assertThat(getIdentity(alerts.get(1))).isEqualTo(getIdentity(renderAlerts(stranded).get(0)));
  }

  @Test
  void findingsWithEqualSignaturesKeepSeparateIdentities() throws IOException {
    Finding finding = createFinding("a", FILE, LOST, "Pool.java:7", "Pool.java:7");

    JsonNode alerts = renderAlerts(finding, finding.withFile(Finding.toFileName("b")));

    assertThat(getIdentity(alerts.get(0))).isNotEqualTo(getIdentity(alerts.get(1)));
  }

  @ParameterizedTest
  @EnumSource(JdkBug.class)
  void inheritedFlawHasOneIdentityForAllItsSymptoms(JdkBug bug) throws IOException {
    Diagnosis inherited = LOST.withInheritedFlaw(bug.getId());
    Counterexample counterexample = Counterexample.ofRealThreads(ResultFixtures.SCENARIO);

    JsonNode first =
        renderAlerts(createFinding("a", ResultFixtures.RULE, FILE, inherited, counterexample));
    JsonNode second =
        renderAlerts(createFinding("a", "shutdown-terminates", FILE, inherited, counterexample));

    assertThat(getIdentity(first.get(0))).isEqualTo(getIdentity(second.get(0)));
  }

  private static List<String> getIdentity(JsonNode alert) {
    return List.of(
        alert.required("ruleId").asText(),
        alert.requiredAt("/locations/0/physicalLocation/artifactLocation/uri").asText(),
        alert.requiredAt("/partialFingerprints/primaryLocationLineHash").asText());
  }

  private static String formatLocation(JsonNode location) {
    return location.requiredAt("/physicalLocation/artifactLocation/uri").asText()
        + ":"
        + location.requiredAt("/physicalLocation/region/startLine").asInt();
  }

  private static JsonNode renderAlerts(Finding... findings) throws IOException {
    Results results =
        Results.of(
            ResultFixtures.createMetadata(RunMetadata.AUDIT),
            ResultFixtures.createAuditResults().checks(),
            List.of(findings),
            List.of());
    String sarif = Reports.renderAllFiles(results, Path.of("out")).get(Reports.SARIF_FILE);
    return new ObjectMapper().readTree(sarif).at("/runs/0/results");
  }

  private static Finding createFinding(
      String name, Recipe recipe, Diagnosis diagnosis, String firstLocation, String lastLocation) {
    List<TraceStep> steps =
        List.of(
            new TraceStep("A", null, "execute(task 1)", null),
            new TraceStep("A", firstLocation, "reads state", null),
            new TraceStep("A", lastLocation, "writes state", null));
    Counterexample counterexample =
        Counterexample.ofSchedule(ResultFixtures.SCENARIO, 1, "f00d", steps, steps, List.of());
    return createFinding(name, ResultFixtures.RULE, recipe, diagnosis, counterexample);
  }

  private static Finding createFinding(
      String name, String rule, Recipe recipe, Diagnosis diagnosis, Counterexample counterexample) {
    String file = Finding.toFileName(name);
    return new Finding(
        "MyPool", rule, file, Engine.EXPLORER, null, null, recipe, diagnosis, counterexample, null);
  }

  private static Diagnosis createDiagnosis(String symptom) {
    return new Diagnosis(
        symptom,
        "Task 1 never ran.",
        ResultFixtures.RULE + "/" + symptom,
        List.of(),
        List.of(),
        null);
  }

  private static Recipe createRecipe(Recipe.Kind kind, String value) {
    return new Recipe(kind, value, null, List.of(), List.of(), List.of(), List.of());
  }
}
