package dev.poolcheck.stress.runner;

import dev.poolcheck.stress.engine.SerializedFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * The files through which {@link ScenarioRunner} sends jobs to the forked JVMs, and receives the
 * details that a jcstress outcome string cannot hold.
 *
 * <ul>
 *   <li>{@code jobs.ser} is written once, before the first fork starts.
 *   <li>{@code violation-KEY.ser} holds the best {@link ViolationSample} of one job, rule and
 *       symptom. It is written before jcstress counts an outcome with that key, so every counted
 *       key has a file.
 *   <li>{@code diagnostics-INDEX.ser} holds one job's {@link JobDiagnostics}. Each fork continues
 *       from the previous fork's.
 * </ul>
 *
 * <p>No lock is needed. Each of the last two kinds of file belongs to one job, forks run
 * sequentially, and {@link SamplerThreadPool} gives a job to one thread at a time, so a file never
 * has concurrent writers. Files are replaced by an atomic move and never deleted, so the parent JVM
 * may read them at any time, also after a fork was killed.
 */
record JobFileStore(Path directory) {
  private static final String JOBS_FILE_NAME = "jobs.ser";

  void writeJobs(List<Job> jobs) {
    SerializedFiles.writeObject(directory.resolve(JOBS_FILE_NAME), jobs.toArray(Job[]::new));
  }

  List<Job> readJobs() {
    return List.of(SerializedFiles.readObject(directory.resolve(JOBS_FILE_NAME), Job[].class));
  }

  /** Writes {@code violation}, unless the stored one with the same key is at least as good. */
  void writeViolationIfBetter(ViolationSample violation) {
    Path file = getViolationFile(violation.getKey());
    if (!Files.exists(file) || violation.isBetterThan(readViolation(violation.getKey()))) {
      SerializedFiles.writeObject(file, violation);
    }
  }

  ViolationSample readViolation(String key) {
    return SerializedFiles.readObject(getViolationFile(key), ViolationSample.class);
  }

  /** Returns the stored violations, ordered by job index. */
  List<ViolationSample> readAllViolations() throws IOException {
    List<ViolationSample> violations = new ArrayList<>();
    try (var files = Files.newDirectoryStream(directory, getViolationFileName("*"))) {
      files.forEach(
          file -> violations.add(SerializedFiles.readObject(file, ViolationSample.class)));
    }
    violations.sort(
        Comparator.comparingInt(ViolationSample::jobIndex).thenComparing(ViolationSample::getKey));
    return violations;
  }

  void writeDiagnostics(int jobIndex, JobDiagnostics diagnostics) {
    SerializedFiles.writeObject(getDiagnosticsFile(jobIndex), diagnostics);
  }

  JobDiagnostics readDiagnostics(int jobIndex) {
    Path file = getDiagnosticsFile(jobIndex);
    return Files.exists(file)
        ? SerializedFiles.readObject(file, JobDiagnostics.class)
        : JobDiagnostics.NONE;
  }

  private Path getViolationFile(String key) {
    return directory.resolve(getViolationFileName(key));
  }

  private static String getViolationFileName(String key) {
    return "violation-" + key + ".ser";
  }

  private Path getDiagnosticsFile(int jobIndex) {
    return directory.resolve("diagnostics-" + jobIndex + ".ser");
  }
}
