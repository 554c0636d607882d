package dev.poolcheck.audit.results;

import dev.poolcheck.audit.explore.Symptom;
import dev.poolcheck.audit.jdk.JdkBug;
import dev.poolcheck.audit.run.CheckKey;
import dev.poolcheck.contract.scenario.Scenario;
import java.util.List;

/** Findings of one subject that differ only in what identifies their bug. */
public final class FindingFixtures {
  public static final Symptom STRANDED = new Symptom("accepted-task-runs", "task-stranded");

  private FindingFixtures() {}

  public static Finding createShrunk(Symptom symptom, String scenario) {
    return create(symptom, Engine.EXPLORER, Counterexample.ofSeed(scenario, 1), null);
  }

  public static Finding createUnshrunk(Symptom symptom, String scenario) {
    return create(
        symptom, Engine.EXPLORER, Counterexample.ofSeed(scenario, 1).markUnshrunk(), null);
  }

  public static Finding createSampled(Symptom symptom, String scenario) {
    return create(symptom, Engine.JCSTRESS, Counterexample.ofRealThreads(scenario), null);
  }

  public static Finding createInherited(Symptom symptom, String scenario, JdkBug bug) {
    return create(symptom, Engine.EXPLORER, Counterexample.ofSeed(scenario, 1), bug.getId());
  }

  private static Finding create(
      Symptom symptom, Engine engine, Counterexample counterexample, String jdkBugId) {
    String signature = symptom.toSignature(Scenario.parse(counterexample.scenario())).toText();
    Diagnosis diagnosis =
        new Diagnosis(symptom.name(), "A task never ran.", signature, List.of(), List.of(), null)
            .withInheritedFlaw(jdkBugId);
    String name = diagnosis.signature() + " " + engine + " " + counterexample.unshrunk();
    return CheckKey.of("Mine", engine)
        .createFinding(name, symptom.rule(), Recipe.ofClass("Mine"), diagnosis, counterexample);
  }
}
