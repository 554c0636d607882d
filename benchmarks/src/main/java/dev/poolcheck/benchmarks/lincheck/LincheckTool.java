package dev.poolcheck.benchmarks.lincheck;

import static java.util.Objects.requireNonNull;
import static org.jetbrains.lincheck.datastructures.ManagedStrategyGuaranteeKt.forClasses;

import dev.poolcheck.benchmarks.detection.SearchTimer;
import dev.poolcheck.benchmarks.detection.SearchTool;
import dev.poolcheck.contract.scenario.Scenario;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jetbrains.kotlinx.lincheck.Actor;
import org.jetbrains.kotlinx.lincheck.execution.ExecutionResult;
import org.jetbrains.kotlinx.lincheck.execution.ExecutionScenario;
import org.jetbrains.lincheck.datastructures.ModelCheckingOptions;
import org.jetbrains.lincheck.datastructures.verifier.Verifier;
import org.jspecify.annotations.Nullable;

/** Runs Lincheck's unmodified model checker, with the whole trial as its only operation. */
public final class LincheckTool implements SearchTool {
  /** Classes that the explorer does not instrument. They would only enlarge the search space. */
  private static final List<String> IGNORED_CLASS_PREFIXES =
      List.of(
          "dev.poolcheck.contract.history.",
          "dev.poolcheck.contract.rules.",
          "dev.poolcheck.contract.scenario.",
          LincheckInternals.class.getName());

  /** Static because Lincheck instantiates the test and verifier classes reflectively. */
  private static @Nullable SearchTimer currentTimer;

  public LincheckTool() {}

  @Override
  public boolean isSeeded() {
    return false;
  }

  /** No timeout expires under Lincheck, but a sleep takes its real time. */
  @Override
  public Scenario adaptScenario(Scenario scenario) {
    return scenario.withKeepAlive(Duration.ofMillis(1));
  }

  @Override
  public void runSearch(long seed, SearchTimer timer) {
    currentTimer = timer;
    try {
      var operation = new Actor(TrialTest.class.getMethod("runTrial"), List.of());
      new ModelCheckingOptions()
          .addGuarantee(forClasses(LincheckTool::isIgnoredClass).allMethods().ignore())
          // A timed wait never ends, and would be reported as a livelock.
          .loopBound(Integer.MAX_VALUE)
          .verifier(TrialVerifier.class)
          .iterations(0)
          .invocationsPerIteration(Integer.MAX_VALUE)
          .addCustomScenario(
              new ExecutionScenario(List.of(), List.of(List.of(operation)), List.of(), null))
          .check(TrialTest.class);
    } catch (SearchFinishedException expected) {
      // Only an exception ends the search without the cost of a failure report.
    } catch (NoSuchMethodException e) {
      throw new AssertionError(e);
    }
  }

  private static boolean isIgnoredClass(String className) {
    return IGNORED_CLASS_PREFIXES.stream().anyMatch(className::startsWith);
  }

  /** Lincheck creates an instance before each trial, outside the controlled execution. */
  public static final class TrialTest {
    private final SearchTimer timer = requireNonNull(currentTimer);
    private final Map<Thread, Throwable> uncaughtExceptions = new HashMap<>();

    public TrialTest() {
      Thread.setDefaultUncaughtExceptionHandler(uncaughtExceptions::put);
      timer.beginTrial();
    }

    public void runTrial() {
      timer.runTrial(new LincheckEnvironment(uncaughtExceptions));
      LincheckInternals.abortOtherThreads();
    }
  }

  /** Called after each trial. */
  public static final class TrialVerifier implements Verifier {
    public TrialVerifier(Class<?> specification) {}

    @Override
    public boolean verifyResults(ExecutionScenario scenario, ExecutionResult results) {
      if (requireNonNull(currentTimer).verifyTrialAndCheckDone()) {
        throw new SearchFinishedException();
      }
      return true;
    }
  }

  private static final class SearchFinishedException extends RuntimeException {
    private static final long serialVersionUID = 1;
  }
}
