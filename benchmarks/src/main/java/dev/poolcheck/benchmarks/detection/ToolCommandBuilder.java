package dev.poolcheck.benchmarks.detection;

import dev.poolcheck.audit.explore.ExplorerClient;
import dev.poolcheck.benchmarks.lincheck.LincheckTool;
import dev.poolcheck.lincheck.ModelChecker;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Builds each tool's {@link ToolProcessMain} command line, with shared JVM flags and its agents.
 */
final class ToolCommandBuilder {
  /** Created by {@code benchmarks/run}. */
  private static final Path FRAY_DIRECTORY = Path.of("benchmarks", "target", "fray");

  private static final Path CURRENT_JDK = Path.of(System.getProperty("java.home"));

  private final List<String> commonFlags = new ArrayList<>();
  private final List<String> explorerFlags = new ArrayList<>();

  ToolCommandBuilder(Path tempDirectory, List<String> extraFlags) throws IOException {
    for (String flag : ExplorerClient.createJvmFlags(List.of(), tempDirectory)) {
      (flag.startsWith("-X") ? commonFlags : explorerFlags).add(flag);
    }
    commonFlags.add("-Xshare:off"); // Fray's JDK has no CDS archive.
    commonFlags.add("-Djava.io.tmpdir=" + tempDirectory);
    commonFlags.addAll(extraFlags);
  }

  List<String> buildExplorerCommand() {
    return pinToCpu(buildCommand(CURRENT_JDK, explorerFlags, ExplorerTool.class.getName()));
  }

  List<String> buildFrayCommand(FrayScheduler scheduler) {
    return pinToCpu(
        buildCommand(
            FRAY_DIRECTORY.resolve("jdk"),
            List.of(
                "-agentpath:" + FRAY_DIRECTORY.resolve("libjvmti.so").toAbsolutePath(),
                "-javaagent:" + FRAY_DIRECTORY.resolve("agent.jar"),
                "-D" + FrayScheduler.PROPERTY + "=" + scheduler),
            "dev.poolcheck.benchmarks.fray.FrayTool"));
  }

  /** Has no CPU affinity, because the threads spin while they wait to be scheduled. */
  List<String> buildLincheckCommand() {
    List<String> flags = new ArrayList<>(ModelChecker.jvmFlags());
    flags.add("-Dlincheck.logLevel=ERROR"); // Suppresses a warning per record field.
    return buildCommand(CURRENT_JDK, flags, LincheckTool.class.getName());
  }

  private static List<String> pinToCpu(List<String> command) {
    return Stream.concat(
            Stream.of("taskset", "-c", System.getProperty("poolcheck.cpu")), command.stream())
        .toList();
  }

  private List<String> buildCommand(Path jdk, List<String> toolFlags, String toolClassName) {
    List<String> command = new ArrayList<>(List.of(jdk.resolve("bin/java").toString()));
    command.addAll(toolFlags);
    command.addAll(commonFlags);
    command.addAll(
        List.of(
            "-cp",
            System.getProperty("java.class.path"),
            ToolProcessMain.class.getName(),
            toolClassName));
    return command;
  }
}
