package dev.poolcheck.explorer;

import dev.poolcheck.explorer.strategy.PartialOrderSampling;
import dev.poolcheck.explorer.strategy.SchedulingStrategy;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;

/** Samples the schedules of a concurrent program. One execution runs at a time in a JVM. */
public final class Explorer {
  private static final String PREFIXES_PROPERTY = "poolcheck.explorer.prefixes";
  private static final Duration DEFAULT_WATCHDOG_TIMEOUT = Duration.ofSeconds(10);

  private final Duration watchdogTimeout;

  private final SchedulingStrategy strategy;

  private Explorer(Duration watchdogTimeout, SchedulingStrategy strategy) {
    this.strategy = strategy;
    this.watchdogTimeout = watchdogTimeout;
  }

  /**
   * The flags of a JVM in which {@link #installed} works. Its class path must hold this module and
   * its dependencies.
   *
   * @param tempDirectory a directory for the agent's jar, which must outlive that JVM
   * @param subjectPrefixes class-name prefixes of subject code on the application class path
   * @throws UnsupportedJdkException if the explorer cannot instrument this JDK
   */
  public static List<String> jvmArguments(Path tempDirectory, String... subjectPrefixes)
      throws IOException {
    requireSupportedJdk();
    if (tempDirectory.toAbsolutePath().toString().contains("=")) {
      throw new IOException(
          "A JVM cannot load an agent from a path with '=' in it: " + tempDirectory);
    }
    return List.of(
        "-javaagent:" + AgentJarWriter.writeJar(tempDirectory),
        "-D" + PREFIXES_PROPERTY + "=" + String.join(",", subjectPrefixes),
        // Executions are short and single-threaded, so C2 compilation only costs CPU time.
        "-XX:TieredStopAtLevel=1",
        // For the classes that read it before an execution does. See
        // JdkMethodReplacements.PROCESSOR_COUNT.
        "-XX:ActiveProcessorCount=2",
        // Or a crash would lose its stack trace once it had happened often.
        "-XX:-OmitStackTraceInFastThrow");
  }

  /** Throws {@link UnsupportedJdkException} if the explorer cannot instrument this JDK. */
  public static void requireSupportedJdk() {
    JdkSupport.requireSupported(Runtime.version());
  }

  /** The explorer of a JVM that was started with {@link #jvmArguments}. */
  public static Explorer installed() {
    if (!hasAgent()) {
      throw new IllegalStateException(
          "This JVM was not started with Explorer.jvmArguments(). In a test, use Explorer.attach()");
    }
    return instrumentPrefixes(System.getProperty(PREFIXES_PROPERTY, "").split(",", -1));
  }

  /** Installs the explorer in this running JVM, if it is not there yet. Meant for tests. */
  public static synchronized Explorer attach(String... subjectPrefixes) {
    if (!hasAgent()) {
      requireSupportedJdk();
      AgentAttacher.attachToThisJvm();
    }
    return instrumentPrefixes(subjectPrefixes);
  }

  private static Explorer instrumentPrefixes(String... prefixes) {
    ExecutionRunner.getInstance().install(List.of(prefixes));
    return new Explorer(DEFAULT_WATCHDOG_TIMEOUT, new PartialOrderSampling());
  }

  private static boolean hasAgent() {
    try {
      Class.forName(AgentJarWriter.AGENT_CLASS_NAME, false, null);
      return true;
    } catch (ClassNotFoundException e) {
      return false;
    }
  }

  /**
   * Returns an explorer that aborts an execution after {@code timeout} of real time with no step.
   */
  public Explorer withWatchdog(Duration timeout) {
    if (timeout.isNegative() || timeout.isZero()) {
      throw new IllegalArgumentException("timeout must be positive: timeout=" + timeout);
    }
    return new Explorer(timeout, strategy);
  }

  /**
   * Returns an explorer whose executions use {@code strategy} instead of partial-order sampling.
   */
  public Explorer withStrategy(SchedulingStrategy strategy) {
    return new Explorer(watchdogTimeout, Objects.requireNonNull(strategy, "strategy"));
  }

  /**
   * Runs {@code body} once. {@code seed} determines the strategy's and the program's random values.
   *
   * @throws IllegalStateException if the strategy fails, or a thread of an earlier execution is
   *     still running
   */
  public Outcome run(long seed, Body body) {
    return ExecutionRunner.getInstance().run(seed, strategy, body, watchdogTimeout);
  }

  /** As {@link #run}, and records the events and the schedule. */
  public Trace trace(long seed, Body body) {
    return ExecutionRunner.getInstance().trace(seed, strategy, body, watchdogTimeout);
  }
}
