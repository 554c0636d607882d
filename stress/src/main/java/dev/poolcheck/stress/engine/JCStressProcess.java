package dev.poolcheck.stress.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.stream.Collectors.joining;

import dev.poolcheck.stress.Launch;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Runs jcstress tests in forked JVMs, which end when the call returns or this JVM exits. */
public final class JCStressProcess {
  /** Added to twice the budget, to allow for JVM startup and for samples in progress. */
  private static final Duration TIMEOUT_MARGIN = Duration.ofSeconds(60);

  private static final String LOG_FILE_NAME = "jcstress.log";

  private JCStressProcess() {}

  /**
   * Returns the counts of each of {@code tests}, which hold a failure if the test did not finish.
   *
   * @param directory from {@link SerializedFiles#createDirectory}
   */
  public static Map<String, OutcomeCounts> run(
      List<String> tests, TerminationMode terminationMode, Launch launch, Path directory)
      throws InterruptedException {
    Instant deadline = Instant.now().plus(launch.budget());
    SerializedFiles.writeObject(
        directory.resolve(DriverRequest.FILE_NAME),
        new DriverRequest(
            List.copyOf(tests), terminationMode, deadline, launch.jvmArgs(), launch.isDeep()));
    Map<String, OutcomeCounts> countsByTest = new LinkedHashMap<>();
    try {
      List<Path> classPath = createClassPath(directory);
      Duration timeout = launch.budget().multipliedBy(2).plus(TIMEOUT_MARGIN);
      String exitDescription = runDriver(directory, classPath, timeout);
      for (String test : tests) {
        Path file = OutcomeCounts.getFile(directory, test);
        countsByTest.put(
            test,
            Files.exists(file)
                ? SerializedFiles.readObject(file, OutcomeCounts.class)
                : OutcomeCounts.ofFailure(exitDescription));
      }
    } catch (IOException e) {
      OutcomeCounts failure = OutcomeCounts.ofFailure("cannot run jcstress: " + e);
      tests.forEach(test -> countsByTest.putIfAbsent(test, failure));
    }
    return countsByTest;
  }

  /** The bundled entries come first, so that they override a user's test list, jcstress and JNA. */
  private static List<Path> createClassPath(Path directory) throws IOException {
    List<Path> classPath = new ArrayList<>();
    classPath.add(BundledTestList.writeClassPathEntry(directory));
    classPath.addAll(BundledLibraries.extractJars(directory));
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      classPath.add(Path.of(entry));
    }
    return classPath;
  }

  /** Returns a description of how the driver process ended. */
  private static String runDriver(Path directory, List<Path> classPath, Duration timeout)
      throws IOException, InterruptedException {
    Path log = directory.resolve(LOG_FILE_NAME);
    Process driver =
        new ProcessBuilder(buildCommand(directory, classPath))
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    try {
      if (!driver.waitFor(timeout.toMillis(), MILLISECONDS)) {
        return "jcstress was killed after the timeout of " + timeout.toSeconds() + " s";
      }
      String lastLine =
          new String(Files.readAllBytes(log), UTF_8).strip().lines().reduce("", (a, b) -> b);
      return "jcstress ended with exit code " + driver.exitValue() + ": " + lastLine;
    } finally {
      List<ProcessHandle> forks = driver.descendants().toList();
      driver.destroyForcibly();
      forks.forEach(ProcessHandle::destroyForcibly);
    }
  }

  /** jcstress passes these JVM arguments on to its forks. */
  private static List<String> buildCommand(Path directory, List<Path> classPath) {
    return List.of(
        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
        "-XX:+ExitOnOutOfMemoryError",
        "-XX:-UsePerfData",
        "-XX:-CreateCoredumpOnCrash",
        "-XX:ErrorFile=" + directory.resolve("crash-%p.log"),
        "-Dfile.encoding=UTF-8",
        "-Dstdout.encoding=UTF-8",
        "-Dstderr.encoding=UTF-8",
        "-Djava.io.tmpdir=" + directory,
        "-cp",
        classPath.stream().map(Path::toString).collect(joining(File.pathSeparator)),
        JcstressDriverMain.class.getName(),
        directory.toString());
  }
}
