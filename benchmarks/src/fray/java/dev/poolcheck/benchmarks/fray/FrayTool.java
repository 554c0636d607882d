package dev.poolcheck.benchmarks.fray;

import dev.poolcheck.benchmarks.detection.SearchTimer;
import dev.poolcheck.benchmarks.detection.SearchTool;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import kotlin.Unit;
import org.jspecify.annotations.Nullable;
import org.pastalab.fray.core.TestRunner;
import org.pastalab.fray.core.command.Configuration;
import org.pastalab.fray.core.command.ExecutionInfo;
import org.pastalab.fray.core.command.LambdaExecutor;
import org.pastalab.fray.core.command.NetworkDelegateType;
import org.pastalab.fray.core.command.SystemTimeDelegateType;
import org.pastalab.fray.core.randomness.ControlledRandom;
import org.pastalab.fray.core.randomness.RandomnessProvider;
import org.pastalab.fray.rmi.TestStatusObserver;

/** Runs Fray with virtual time. Violations are not reported to Fray, so it writes no report. */
public final class FrayTool implements SearchTool {
  private static final long NANOS_PER_CLOCK_READ = 1_000;

  public FrayTool() {}

  @Override
  public void runSearch(long seed, SearchTimer timer) {
    PrintStream originalOut = System.out;
    System.setOut(new PrintStream(OutputStream.nullOutputStream())); // Fray prints its progress.
    try {
      Throwable frayFailure = new TestRunner(new SearchObserver(seed, timer).configuration).run();
      if (frayFailure != null) {
        throw new IllegalStateException("Fray reported an error in a trial", frayFailure);
      }
    } finally {
      System.setOut(originalOut);
    }
  }

  private static final class SearchObserver implements TestStatusObserver {
    private final SearchTimer timer;
    private final Configuration configuration;
    private final Map<Thread, Throwable> uncaughtExceptions = new HashMap<>();

    SearchObserver(long seed, SearchTimer timer) {
      this.timer = timer;
      configuration = createConfiguration(seed, new LambdaExecutor(this::runTrial));
      configuration.getTestStatusObservers().add(this);
      Thread.setDefaultUncaughtExceptionHandler(uncaughtExceptions::put);
    }

    private Unit runTrial() {
      timer.runTrial(
          new FrayEnvironment(
              (MainLastScheduler) configuration.getScheduler(), uncaughtExceptions));
      return Unit.INSTANCE;
    }

    @Override
    public void onExecutionStart() {
      uncaughtExceptions.clear();
      timer.beginTrial();
    }

    @Override
    public void onExecutionDone(@Nullable Throwable frayFailure) {
      if (frayFailure == null && timer.verifyTrialAndCheckDone()) {
        configuration.setIter(configuration.getCurrentIteration() + 1);
      }
    }

    @Override
    public void onReportError(Throwable frayFailure) {}

    @Override
    public void saveToReportFolder(Path directory) {}
  }

  private static Configuration createConfiguration(long seed, LambdaExecutor body) {
    var seeds = new SplittableRandom(seed);
    RandomnessProvider randomnessProvider =
        () ->
            new ControlledRandom(
                new ArrayList<>(), new ArrayList<>(), new Random(seeds.nextLong()));
    return new Configuration(
        new ExecutionInfo(body, true, false, -1),
        Path.of(System.getProperty("java.io.tmpdir"), "fray-report"),
        Integer.MAX_VALUE, // iter
        Integer.MAX_VALUE, // timeout
        MainLastScheduler.fromSystemProperty(randomnessProvider.getRandomness()),
        randomnessProvider,
        false, // fullSchedule
        false, // exploreMode
        true, // noExitWhenBugFound
        false, // isReplay
        false, // noFray
        false, // dummyRun
        NetworkDelegateType.NONE,
        SystemTimeDelegateType.MOCK,
        NANOS_PER_CLOCK_READ,
        false, // ignoreTimedBlock
        false, // sleepAsYield
        false, // resetClassLoader
        false, // redirectStdout
        true, // abortThreadExecutionAfterMainExit
        false, // resolveRacingOperationStackTraceHash
        null); // timelineCoverageType
  }
}
