package dev.poolcheck.benchmarks.detection;

import dev.poolcheck.Subject;
import dev.poolcheck.contract.history.History;
import dev.poolcheck.contract.load.SubjectSpec;
import dev.poolcheck.contract.scenario.Scenario;
import java.time.Duration;
import java.util.function.Predicate;

/** The main class of the JVM in which one tool searches for one bug. Prints one line per search. */
final class ToolProcessMain {
  /**
   * A miss runs until the timeout, so a tool that never finds the bug gets only this many seeds.
   */
  private static final int MAX_SEED_COUNT_WITHOUT_DETECTION = 2;

  /** A bug that occurs in each of this many schedules counts as schedule-independent. */
  private static final int DEPENDENCE_CHECK_SCHEDULE_COUNT = 300;

  // The warm-up meets both minimums: the JIT compiler needs invocation counts, and then time.
  private static final int WARM_UP_SCHEDULE_COUNT = 1_000;
  private static final Duration MIN_WARM_UP_TIME = Duration.ofMillis(1500);

  private final SearchTool tool;
  private final BenchmarkBug bug;
  private final Subject subject;
  private final Scenario scenario;

  private ToolProcessMain(SearchTool tool, BenchmarkBug bug) {
    this.tool = tool;
    this.bug = bug;
    subject = SubjectSpec.builtIn(bug.subject()).loadSubject();
    scenario = tool.adaptScenario(Scenario.parse(bug.scenario()));
  }

  /**
   * Takes {@code TOOL_CLASS BUG_ID SEED_COUNT} to search, or only {@code TOOL_CLASS} to list the
   * schedule-dependent bugs.
   */
  public static void main(String[] args) throws ReflectiveOperationException {
    SearchTool tool =
        Class.forName(args[0]).asSubclass(SearchTool.class).getConstructor().newInstance();
    if (args.length == 1) {
      for (BenchmarkBug bug : BenchmarkBug.getAllBugs()) {
        if (new ToolProcessMain(tool, bug).dependsOnSchedule()) {
          System.out.println(bug.id());
        }
      }
    } else {
      new ToolProcessMain(tool, BenchmarkBug.getBug(args[1]))
          .runSearches(Integer.parseInt(args[2]));
    }
    System.exit(0);
  }

  private boolean dependsOnSchedule() {
    return runSearch(0, Predicate.not(bug::occursIn), DEPENDENCE_CHECK_SCHEDULE_COUNT).isFound();
  }

  private void runSearches(int seedCount) {
    boolean wasFound = searchAndPrintResult(0);
    if (tool.isSeeded()) {
      warmUp();
      for (int seed = 1;
          seed <= seedCount && (wasFound || seed <= MAX_SEED_COUNT_WITHOUT_DETECTION);
          seed++) {
        wasFound |= searchAndPrintResult(seed);
      }
    } else if (wasFound) {
      searchAndPrintResult(0); // Same schedules; the first search was the warm-up.
    }
  }

  private void warmUp() {
    Predicate<History> hasBug = bug::occursIn;
    for (long elapsedNanos = 0; elapsedNanos < MIN_WARM_UP_TIME.toNanos(); ) {
      elapsedNanos +=
          runSearch(-1, hasBug.and(history -> false), WARM_UP_SCHEDULE_COUNT).elapsedNanos();
    }
  }

  private boolean searchAndPrintResult(int seed) {
    SearchResult result = runSearch(seed, bug::occursIn, Long.MAX_VALUE);
    System.out.println(result.toText());
    return result.isFound();
  }

  private SearchResult runSearch(
      long seed, Predicate<History> stopCondition, long maxScheduleCount) {
    var timer = new SearchTimer(subject, scenario, stopCondition, maxScheduleCount);
    tool.runSearch(seed, timer);
    return timer.getResult();
  }
}
