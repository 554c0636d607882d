package dev.poolcheck.audit.explore;

import dev.poolcheck.audit.fork.ForkRequest;
import dev.poolcheck.audit.results.Counterexample;
import dev.poolcheck.audit.results.Diagnosis;
import dev.poolcheck.audit.results.TraceStep;
import dev.poolcheck.contract.history.History;
import dev.poolcheck.contract.load.SubjectSpec;
import dev.poolcheck.contract.rules.HistoryVerifier;
import dev.poolcheck.contract.rules.Violation;
import dev.poolcheck.contract.scenario.Scenario;
import dev.poolcheck.contract.search.BugSignature;
import dev.poolcheck.explorer.Explorer;
import dev.poolcheck.explorer.Outcome;
import dev.poolcheck.explorer.Trace;
import dev.poolcheck.explorer.strategy.Divergence;
import dev.poolcheck.explorer.strategy.ReplayStrategy;
import dev.poolcheck.explorer.strategy.Schedule;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Traces one execution.
 *
 * @param sources the subject's source text, by file name
 * @param schedule the encoded schedule to follow, or null to sample one from {@code seed}
 */
record TraceRequest(
    SubjectSpec subject,
    Map<String, String> sources,
    String scenario,
    Symptom symptom,
    long seed,
    @Nullable String schedule)
    implements ForkRequest<RequestResult<TraceResult>> {
  private static final Pattern LOCATION_PATTERN = Pattern.compile("(.+):([1-9]\\d{0,8})");

  /** Keeps a finding's file well inside its size limit. */
  private static final int MAX_STEP_COUNT = 10_000;

  /** A finding whose encoded schedule has more characters stores only its seed. */
  private static final int MAX_SCHEDULE_LENGTH = 64 << 10;

  /** Lazy statics add steps to the first trials, and so change what a seed means. */
  private static final int WARM_UP_COUNT = 2;

  @Override
  public RequestResult<TraceResult> execute() {
    return RequestResult.from(this::traceSchedule);
  }

  private TraceResult traceSchedule() {
    // The trace ends at the violation, so that later events do not displace its rows.
    List<String> tasksAtViolation = new ArrayList<>();
    var body =
        new ScenarioBody(
            subject,
            Scenario.parse(scenario),
            partialHistory -> {
              boolean shown =
                  HistoryVerifier.verifyHistory(partialHistory).violations().stream()
                      .map(Symptom::of)
                      .anyMatch(symptom::equals);
              if (shown && tasksAtViolation.isEmpty()) {
                tasksAtViolation.addAll(partialHistory.summarizeTasks());
              }
              return shown;
            });
    ReplayStrategy replay = schedule == null ? null : new ReplayStrategy(Schedule.parse(schedule));
    Explorer explorer =
        replay == null ? Explorer.installed() : Explorer.installed().withStrategy(replay);
    for (int i = 0; i < WARM_UP_COUNT; i++) {
      Outcome outcome = explorer.run(seed, body);
      body.getHistory(outcome);
      if (!outcome.jvmUsable()) {
        throw new ScenarioBody.TrialException(
            TrialError.Kind.FAILED, "a warm-up trial left its JVM unusable");
      }
    }
    tasksAtViolation.clear();
    Trace trace = explorer.trace(seed, body);
    History history = body.getHistory(trace.outcome());
    List<String> tasks = tasksAtViolation.isEmpty() ? history.summarizeTasks() : tasksAtViolation;
    List<String> endState =
        Stream.concat(
                trace.endState().stream().map(TraceRequest::formatEndState),
                tasks.stream().map(trace::withThreadNames))
            .toList();
    String fingerprint = HexFormat.of().toHexDigits(trace.outcome().fingerprint());
    return new TraceResult(
        Counterexample.ofSchedule(
                scenario,
                seed,
                fingerprint,
                toSteps(trace.interleaving()),
                toSteps(trace.full()),
                endState)
            .withSchedule(encodeSchedule(trace.schedule())),
        createDiagnosis(history, trace),
        trace.subjectMethods(),
        replay == null ? null : replay.getDivergence().map(Divergence::toText).orElse(null));
  }

  private static @Nullable String encodeSchedule(@Nullable Schedule recorded) {
    String text = recorded == null ? null : recorded.toText();
    return text != null && text.length() <= MAX_SCHEDULE_LENGTH ? text : null;
  }

  private @Nullable Diagnosis createDiagnosis(History history, Trace trace) {
    List<Violation> all = HistoryVerifier.verifyHistory(history).violations();
    Violation shown =
        all.stream().filter(v -> Symptom.of(v).equals(symptom)).findFirst().orElse(null);
    if (shown == null) {
      return null;
    }
    return new Diagnosis(
        shown.symptom(),
        trace.withThreadNames(shown.message()),
        BugSignature.of(shown.rule(), shown.symptom(), history.getScenario()).toText(),
        all.stream()
            .map(Violation::rule)
            .filter(r -> !r.equals(symptom.rule()))
            .distinct()
            .toList(),
        HistoryVerifier.findExcusingTraits(history, shown).stream().map(Enum::name).toList(),
        null,
        shown.basis().getId());
  }

  private List<TraceStep> toSteps(List<Trace.Row> rows) {
    Stream<TraceStep> rest =
        rows.size() > MAX_STEP_COUNT
            ? Stream.of(
                new TraceStep("", null, (rows.size() - MAX_STEP_COUNT) + " more steps", null))
            : Stream.empty();
    return Stream.concat(rows.stream().limit(MAX_STEP_COUNT).map(this::toStep), rest).toList();
  }

  private TraceStep toStep(Trace.Row row) {
    String location = row.location();
    return new TraceStep(
        row.thread(), location.isEmpty() ? null : location, row.text(), findSourceLine(location));
  }

  private @Nullable String findSourceLine(String location) {
    Matcher matcher = LOCATION_PATTERN.matcher(location);
    if (!matcher.matches()) {
      return null;
    }
    return sources
        .getOrDefault(matcher.group(1), "")
        .lines()
        .skip(Integer.parseInt(matcher.group(2)) - 1)
        .findFirst()
        .map(String::strip)
        .orElse(null);
  }

  private static String formatEndState(Trace.Row row) {
    return row.thread()
        + " "
        + row.text()
        + (row.location().isEmpty() ? "" : " at " + row.location());
  }
}
