package dev.poolcheck.audit.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcheck.audit.results.Diagnosis;
import dev.poolcheck.audit.results.Finding;
import dev.poolcheck.audit.results.ResultFixtures;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class BasisReportTest {
  @Test
  void findingShowsRecordedBasis() {
    assertThat(renderFinding("shutdown-terminates", "never-terminates", "javadoc"))
        .contains("- Basis: Javadoc.");
    assertThat(renderFinding("shutdown-terminates", "never-terminates", "convention"))
        .contains("- Basis: convention.");
  }

  @Test
  void findingWithoutRecordedBasisShowsDeclaredBasisOnlyIfUnambiguous() {
    assertThat(renderFinding("task-runs-once", "ran-twice", null)).contains("- Basis: Javadoc.");
    assertThat(renderFinding("shutdown-terminates", "never-terminates", null))
        .contains("The message.")
        .doesNotContain("Basis");
  }

  private static String renderFinding(String rule, String symptom, String basis) {
    Finding sample = ResultFixtures.createAuditResults().findings().get(0);
    var diagnosis =
        new Diagnosis(symptom, "The message.", symptom, List.of(), List.of(), null, basis);
    var finding =
        new Finding(
            sample.subject(),
            rule,
            sample.file(),
            sample.engine(),
            null,
            null,
            sample.recipe(),
            diagnosis,
            sample.witness(),
            null);
    return Reports.renderFinding(finding, Path.of(finding.file()));
  }
}
