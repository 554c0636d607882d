package dev.poolcheck.audit.fork;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Pins each forked JVM to its own CPU, if Linux's {@code taskset} is available. The explorer runs
 * one thread at a time, and a context switch is much cheaper within one CPU.
 */
final class CpuAffinity {
  private static final Path PROCESS_STATUS_FILE = Path.of("/proc/self/status");
  private static final String ALLOWED_CPUS_PREFIX = "Cpus_allowed_list:";

  private CpuAffinity() {}

  /** Returns {@code jvmCount} command prefixes, each empty if the JVMs are not to be pinned. */
  static List<List<String>> getCommandPrefixes(int jvmCount) throws IOException {
    List<Integer> cpus =
        Files.isReadable(PROCESS_STATUS_FILE) && hasTaskset() ? readAllowedCpus() : List.of();
    // Under a CPU quota, cpus.size() exceeds jvmCount, and all containers would pin the same CPUs.
    boolean shouldPin = cpus.size() == jvmCount;
    return IntStream.range(0, jvmCount)
        .mapToObj(
            i -> shouldPin ? List.of("taskset", "-c", cpus.get(i).toString()) : List.<String>of())
        .toList();
  }

  /** Parses a list such as {@code 0-3,8}. */
  static List<Integer> parseCpuList(String cpuList) {
    return Arrays.stream(cpuList.strip().split(","))
        .map(range -> Arrays.stream(range.split("-")).mapToInt(Integer::parseInt).toArray())
        .flatMap(bounds -> IntStream.rangeClosed(bounds[0], bounds[bounds.length - 1]).boxed())
        .toList();
  }

  private static List<Integer> readAllowedCpus() throws IOException {
    return Files.readAllLines(PROCESS_STATUS_FILE).stream()
        .filter(line -> line.startsWith(ALLOWED_CPUS_PREFIX))
        .flatMap(line -> parseCpuList(line.substring(ALLOWED_CPUS_PREFIX.length())).stream())
        .toList();
  }

  private static boolean hasTaskset() {
    return Arrays.stream(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
        .anyMatch(directory -> Files.isExecutable(Path.of(directory, "taskset")));
  }
}
