package dev.poolcheck.stress.engine;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.openjdk.jcstress.Options;
import org.openjdk.jcstress.TestExecutor;
import org.openjdk.jcstress.infra.TestInfo;
import org.openjdk.jcstress.infra.collectors.InProcessCollector;
import org.openjdk.jcstress.infra.collectors.TestResult;
import org.openjdk.jcstress.infra.runners.TestConfig;
import org.openjdk.jcstress.infra.runners.TestList;
import org.openjdk.jcstress.os.AffinityMode;
import org.openjdk.jcstress.os.Scheduler;
import org.openjdk.jcstress.os.SchedulingClass;
import org.openjdk.jcstress.os.topology.PresetRegularTopology;
import org.openjdk.jcstress.os.topology.TopologyParseException;
import org.openjdk.jcstress.vm.CompileMode;
import org.openjdk.jcstress.vm.VMSupport;

/**
 * The main class of the driver process. It runs jcstress's executor, one fork at a time.
 *
 * <p>jcstress's own main class skips a two-actor test if both CPUs share a core, has no time
 * budget, and writes a single result file that is lost if the run is killed.
 */
final class JcstressDriverMain {
  /** The startup and exit time of a fork, which is subtracted from its budget. */
  private static final Duration FORK_OVERHEAD = Duration.ofMillis(500);

  private static final Duration MIN_FORK_BUDGET = Duration.ofMillis(500);
  private static final Duration MAX_FORK_BUDGET = Duration.ofDays(1);
  private static final Duration BY_TEST_ITERATION_TIME =
      MAX_FORK_BUDGET.multipliedBy(2).plusHours(1);

  private static final int HEAP_MB = 512;

  private final Path directory;
  private final DriverRequest request;

  private JcstressDriverMain(Path directory) {
    this.directory = directory;
    this.request =
        SerializedFiles.readObject(directory.resolve(DriverRequest.FILE_NAME), DriverRequest.class);
  }

  public static void main(String[] args) {
    ParentProcessWatchdog.startWatchdog();
    int exitCode = 1;
    try {
      new JcstressDriverMain(Path.of(args[0])).run();
      exitCode = 0;
    } catch (IOException | TopologyParseException | RuntimeException e) {
      System.out.println(e);
    } finally {
      ParentProcessWatchdog.haltJvm(exitCode);
    }
  }

  private void run() throws IOException, TopologyParseException {
    List<VMSupport.Config> variants = detectJvmVariants();
    int remainingForkCount = variants.size() * request.testNames().size();
    for (String test : request.testNames()) {
      OutcomeCounts counts = OutcomeCounts.NONE;
      for (int i = 0; i < variants.size(); i++) {
        counts =
            ForkResultCounter.addForkResult(
                counts,
                runFork(
                    TestList.getInfo(test),
                    i,
                    variants.get(i),
                    computeForkBudget(remainingForkCount--)));
      }
      SerializedFiles.writeObject(OutcomeCounts.getFile(directory, test), counts);
    }
  }

  private List<VMSupport.Config> detectJvmVariants() throws IOException {
    Options options = createOptions(Duration.ZERO);
    if (request.isDeep()) {
      VMSupport.initFlags(options);
    }
    // If variantArgs is not empty, jcstress uses only that variant.
    List<String> variantArgs =
        request.isDeep() ? List.of() : List.of("-Dpoolcheck.stress.variant=default");
    List<String> commonArgs = new ArrayList<>(List.of("-Xmx" + HEAP_MB + "m"));
    commonArgs.addAll(request.jvmArgs());
    VMSupport.detectAvailableVMConfigs(false, variantArgs, commonArgs);
    if (VMSupport.getAvailableVMConfigs().isEmpty()) {
      throw new IOException("the forked JVM failed to start: jvmArgs=" + request.jvmArgs());
    }
    return VMSupport.getAvailableVMConfigs();
  }

  private Duration computeForkBudget(int remainingForkCount) {
    Duration equalShare =
        Duration.between(Instant.now(), request.deadline())
            .dividedBy(remainingForkCount)
            .minus(FORK_OVERHEAD);
    return Duration.ofMillis(
        Math.max(
            MIN_FORK_BUDGET.toMillis(),
            Math.min(equalShare.toMillis(), MAX_FORK_BUDGET.toMillis())));
  }

  private TestResult runFork(
      TestInfo test, int forkIndex, VMSupport.Config variant, Duration forkBudget)
      throws IOException, TopologyParseException {
    Options options =
        createOptions(
            request.terminationMode() == TerminationMode.BY_TEST
                ? BY_TEST_ITERATION_TIME
                : forkBudget);
    // Actors have no CPU affinity, because workers would inherit their actor's single CPU and never
    // run in parallel. The real topology is thus irrelevant, and a preset one gives each test the
    // cores that it requires.
    Scheduler scheduler =
        new Scheduler(new PresetRegularTopology(1, test.threads(), 1), test.threads());
    SchedulingClass schedulingClass =
        scheduler.scheduleClasses(test.threads(), test.threads(), AffinityMode.NONE).get(0);
    List<String> jvmArgs = new ArrayList<>(variant.args());
    jvmArgs.add("-D" + ForkContext.DIRECTORY_PROPERTY + "=" + directory);
    jvmArgs.add("-D" + ForkContext.BUDGET_MILLIS_PROPERTY + "=" + forkBudget.toMillis());
    jvmArgs.add("-D" + ForkContext.FORK_INDEX_PROPERTY + "=" + forkIndex);

    InProcessCollector results = new InProcessCollector();
    new TestExecutor(options.verbosity(), results, scheduler)
        .runAll(
            List.of(
                new TestConfig(options, test, 0, jvmArgs, CompileMode.UNIFIED, schedulingClass)));
    return results.getTestResults().iterator().next();
  }

  /** The default stride would keep thousands of pools alive at once. */
  private static Options createOptions(Duration iterationTime) throws IOException {
    String arguments = "-iters 1 -strideSize 1 -strideCount 1 -pth false -spinStyle HARD -time ";
    Options options = new Options((arguments + iterationTime.toMillis()).split(" "));
    if (!options.parse()) {
      throw new IOException(
          "jcstress rejected its options: " + arguments + iterationTime.toMillis());
    }
    return options;
  }
}
