package dev.poolcheck.lincheck;

import static org.jetbrains.lincheck.datastructures.ManagedStrategyGuaranteeKt.forClasses;

import java.lang.reflect.InvocationTargetException;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import org.jetbrains.lincheck.LincheckAssertionError;
import org.jetbrains.lincheck.datastructures.ManagedStrategyGuarantee;
import org.jetbrains.lincheck.datastructures.ModelCheckingOptions;

/** Runs {@link ModelCheck}s one at a time, because Lincheck instruments the whole JVM. */
public final class ModelChecker {
  private static final int INVOCATIONS_PER_SCENARIO = 150;

  /**
   * Lincheck reports a longer loop as a livelock, and its default is below the pools' bounded
   * spins.
   */
  private static final int LOOP_BOUND = 500;

  private static final int MAX_DEPTH = 1_000_000;
  private static final String NOT_LINEARIZABLE_HEADER = "= Invalid execution results =";
  private static final String DETAILED_TRACE_HEADER = "Detailed trace:";

  /**
   * Context switches inside the JDK's concurrent collections would consume invocations and find no
   * pool bug. Their iterators must be atomic too: inside an atomic call Lincheck leaves identity
   * hashes random, so an iteration would take a different number of steps in each replay.
   */
  private static final ManagedStrategyGuarantee ATOMIC_COLLECTIONS =
      forClasses(ModelChecker::isJdkCollection).allMethods().treatAsAtomic();

  private ModelChecker() {}

  /** Returns the flags that a JVM of the current version needs to call {@link #run}. */
  public static List<String> jvmFlags() {
    return Runtime.version().feature() < 23
        ? List.of("-XX:+EnableDynamicAgentLoading")
        : List.of("-XX:+EnableDynamicAgentLoading", "--sun-misc-unsafe-memory-access=allow");
  }

  /**
   * Runs {@code lincheckCase} until a history is not linearizable or the invocation limit is
   * reached.
   *
   * @param depth the multiplier of the invocation limit per scenario; 1 by default
   * @throws IllegalStateException if Lincheck could not verify the subject, or ran no invocation
   */
  public static synchronized Outcome run(ModelCheck lincheckCase, int depth) {
    if (depth < 1 || depth > MAX_DEPTH) {
      throw new IllegalArgumentException(
          "depth must be between 1 and " + MAX_DEPTH + ": depth=" + depth);
    }
    TestInstanceFactory.setDelegate(lincheckCase.getInstanceFactory());
    String report = runModelChecker(lincheckCase, depth);
    if (TestInstanceFactory.getInstanceCount() == 0) {
      throw new IllegalStateException("Lincheck ran no invocation of " + lincheckCase);
    }
    String[] sections = report.split(DETAILED_TRACE_HEADER, 2);
    return new Outcome(
        !report.isEmpty(),
        TestInstanceFactory.getInstanceCount(),
        sections[0].strip(),
        sections.length > 1 ? sections[1].strip() : "");
  }

  private static String runModelChecker(ModelCheck lincheckCase, int depth) {
    try {
      createOptions(lincheckCase.getSpec(), depth).check(lincheckCase.getSpec().operationsClass());
      return "";
    } catch (LincheckAssertionError failure) {
      String report = String.valueOf(failure.getMessage()).strip();
      if (report.startsWith(NOT_LINEARIZABLE_HEADER)) {
        return report;
      }
      // Lincheck has no virtual time and the workers are no-ops, so a hang may not be a pool bug.
      throw new IllegalStateException(
          "Lincheck could not verify " + lincheckCase + ":\n" + report, failure);
    } catch (Exception e) {
      Throwable cause = e instanceof InvocationTargetException ? e.getCause() : e;
      throw new IllegalStateException("Lincheck failed on " + lincheckCase + ": " + cause, e);
    }
  }

  private static ModelCheckingOptions createOptions(LincheckSpec spec, int depth) {
    ModelCheckingOptions options =
        new ModelCheckingOptions()
            .addGuarantee(ATOMIC_COLLECTIONS)
            .loopBound(LOOP_BOUND)
            .sequentialSpecification(spec.specificationClass())
            .iterations(spec.randomScenarioCount())
            .invocationsPerIteration(INVOCATIONS_PER_SCENARIO * depth)
            .actorsBefore(1)
            .threads(2)
            .actorsPerThread(3)
            .actorsAfter(2);
    spec.fixedScenarios()
        .forEach(
            scenario ->
                options.addCustomScenario(scenario.toExecutionScenario(spec.operationsClass())));
    return options;
  }

  private static boolean isJdkCollection(String className) {
    return className.startsWith(ConcurrentHashMap.class.getName())
        || className.startsWith(ArrayBlockingQueue.class.getName())
        || className.startsWith(LinkedBlockingQueue.class.getName());
  }
}
