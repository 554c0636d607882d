package dev.poolcheck.audit.results;

import com.fasterxml.jackson.annotation.JsonFormat;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The trial that shows a finding. What it holds depends on the engine.
 *
 * @param scenario the shrunk scenario's text; absent if a written test found it
 * @param test the name of that test's class
 * @param seed the explorer's seed for this schedule
 * @param fingerprint a digest of the schedule, by which a replay knows that it took the same steps
 * @param interleaving the steps that matter, about 25 at most
 * @param trace every step
 * @param endState who waits for what and which task is where, one fact an item
 * @param history Lincheck's account of the failure, as it printed it
 * @param depth how far Lincheck searched, which a replay must match
 * @param unshrunk true if the explorer has not finished shrinking the scenario; otherwise absent
 * @param schedule the explorer's encoded decisions; if absent, a replay uses {@code seed} alone
 */
public record Counterexample(
    @Nullable String scenario,
    @Nullable String test,
    @JsonFormat(shape = JsonFormat.Shape.STRING) @Nullable Long seed,
    @Nullable String fingerprint,
    List<TraceStep> interleaving,
    List<TraceStep> trace,
    List<String> endState,
    @Nullable String history,
    @Nullable Integer depth,
    @Nullable Boolean unshrunk,
    @Nullable String schedule)
    implements Serializable {
  public Counterexample {
    interleaving = List.copyOf(interleaving);
    trace = List.copyOf(trace);
    endState = List.copyOf(endState);
  }

  /** A schedule that the explorer can replay. */
  public static Counterexample ofSchedule(
      String scenario,
      long seed,
      String fingerprint,
      List<TraceStep> interleaving,
      List<TraceStep> trace,
      List<String> endState) {
    return new Counterexample(
        scenario, null, seed, fingerprint, interleaving, trace, endState, null, null, null, null);
  }

  /** A stress trial of {@code scenario}, which has no trace. */
  public static Counterexample ofRealThreads(String scenario) {
    return new Counterexample(
        scenario, null, null, null, List.of(), List.of(), List.of(), null, null, null, null);
  }

  /** A failure of a written jcstress test. */
  public static Counterexample ofTest(String test) {
    return new Counterexample(
        null, test, null, null, List.of(), List.of(), List.of(), null, null, null, null);
  }

  public static Counterexample ofModelCheck(String check, String history, int depth) {
    return new Counterexample(
        null, check, null, null, List.of(), List.of(), List.of(), history, depth, null, null);
  }

  /** A violating execution of the explorer that could not be traced. */
  public static Counterexample ofSeed(String scenario, long seed) {
    return new Counterexample(
        scenario, null, seed, null, List.of(), List.of(), List.of(), null, null, null, null);
  }

  public Counterexample markUnshrunk() {
    return new Counterexample(
        scenario,
        test,
        seed,
        fingerprint,
        interleaving,
        trace,
        endState,
        history,
        depth,
        true,
        schedule);
  }

  public Counterexample withSchedule(@Nullable String encodedSchedule) {
    return new Counterexample(
        scenario,
        test,
        seed,
        fingerprint,
        interleaving,
        trace,
        endState,
        history,
        depth,
        unshrunk,
        encodedSchedule);
  }
}
