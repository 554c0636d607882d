package dev.poolcheck.audit.results;

import java.util.List;
import java.util.Map;

/** Synthetic results for the tests of files and reports. */
public final class ResultFixtures {
  public static final String RULE = "accepted-task-runs";
  public static final String SCENARIO = "pool core=1 max=1\nA: execute | B: shutdown\n";

  private ResultFixtures() {}

  public static RunMetadata createMetadata(String command, String... arguments) {
    return createMetadata(command, List.of(arguments), true, List.of());
  }

  public static RunMetadata createMetadata(
      String command,
      List<String> arguments,
      boolean complete,
      List<RunMetadata.EngineFailure> failures) {
    var environment =
        new Environment(
            "0123abc",
            "17.0.15",
            "Linux",
            2,
            List.of("-Xmx256m"),
            Map.of("poolcheck", "0.1.0"),
            Map.of("pool.jar", "ab12"));
    return new RunMetadata(
        command,
        arguments,
        "2030-01-01T00:00:00Z",
        1500,
        Long.MIN_VALUE + 1,
        Map.of("budget", "90s"),
        environment,
        null,
        null,
        complete,
        failures);
  }

  public static CheckResult createCheck(
      String subject, String rule, Engine engine, long violations, String flaw, VariantRole role) {
    Verdict verdict = violations > 0 ? Verdict.VIOLATED : Verdict.HELD;
    return new CheckResult(
        subject, rule, engine, verdict, 1200, 900, violations, false, null, null, null, flaw, role);
  }

  public static CheckResult createUntestedCheck(
      String subject, String rule, Verdict verdict, String reason) {
    return new CheckResult(
        subject, rule, Engine.EXPLORER, verdict, 0, 0, 0, false, reason, null, null, null, null);
  }

  public static Finding createFinding(
      String name, String subject, String rule, String flaw, VariantRole role) {
    List<TraceStep> steps =
        List.of(
            new TraceStep("A", null, "execute(task 1)", null),
            new TraceStep("A", "Pool.java:40", "reads state: RUNNING", "if (state == RUNNING) {"),
            new TraceStep("B", "Pool.java:9", "writes state: SHUTDOWN", "state = SHUTDOWN;"),
            new TraceStep("", null, "(3 steps left out)", null),
            new TraceStep("worker-1", "Pool.java:71", "ends", null),
            new TraceStep("A", "Pool.java:41", "queue.offer(task 1)", "queue.offer(task);"));
    return new Finding(
        subject,
        rule,
        Finding.toFileName(name),
        Engine.EXPLORER,
        flaw,
        role,
        Recipe.ofClass("example.PoolSubject"),
        new Diagnosis(
            "stranded",
            "Task 1 was accepted and never ran.",
            "stranded/execute+shutdown",
            List.of("shutdown-terminates"),
            List.of("SHUTDOWN_DISCARDS_QUEUE"),
            null),
        Counterexample.ofSchedule(
            SCENARIO, Long.MAX_VALUE, "f00d", steps, steps, List.of("Task 1 is in the queue.")),
        new Finding.StressCounts(7, 3000));
  }

  /** Returns an audit with one finding, and a rule with each verdict. */
  public static Results createAuditResults() {
    return Results.of(
        createMetadata(RunMetadata.AUDIT, "MyPool.java"),
        List.of(
            createCheck("MyPool", RULE, Engine.EXPLORER, 3, null, null),
            createCheck("MyPool", RULE, Engine.JCSTRESS, 0, null, null),
            createCheck("MyPool", "task-runs-once", Engine.EXPLORER, 0, null, null),
            createUntestedCheck(
                "MyPool", "never-below-core", Verdict.SKIPPED, "core is never read"),
            createUntestedCheck(
                "MyPool", "no-deadlock", Verdict.INCONCLUSIVE, "no trial reached it")),
        List.of(createFinding("one", "MyPool", RULE, null, null)),
        List.of());
  }

  /** Returns an audit in which every subject- or user-controlled string is {@code text}. */
  public static Results createAuditResultsWithText(String text) {
    List<TraceStep> steps = List.of(new TraceStep(text, text + ".java:1", text, "code " + text));
    var finding =
        new Finding(
            text,
            RULE,
            Finding.toFileName("one"),
            Engine.EXPLORER,
            null,
            null,
            new Recipe(Recipe.Kind.FILE, text, text, List.of(), List.of(), List.of(), List.of()),
            new Diagnosis(text, text, text, List.of(), List.of(), null),
            new Counterexample(
                text, text, 1L, "f00d", steps, steps, List.of(text), text, 1, null, null),
            null);
    var failure = new RunMetadata.EngineFailure(Engine.JCSTRESS, text, text, null);
    return Results.of(
        createMetadata(RunMetadata.AUDIT, List.of("--expr", text), true, List.of(failure)),
        List.of(
            createCheck(text, RULE, Engine.EXPLORER, 1, null, null),
            createUntestedCheck(text, "no-deadlock", Verdict.SKIPPED, text)),
        List.of(finding),
        List.of());
  }
}
