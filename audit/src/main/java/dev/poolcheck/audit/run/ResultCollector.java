package dev.poolcheck.audit.run;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.poolcheck.audit.report.Reports;
import dev.poolcheck.audit.report.view.FindingView;
import dev.poolcheck.audit.results.CheckResult;
import dev.poolcheck.audit.results.CredentialMasker;
import dev.poolcheck.audit.results.Engine;
import dev.poolcheck.audit.results.Environment;
import dev.poolcheck.audit.results.Finding;
import dev.poolcheck.audit.results.FlawResult;
import dev.poolcheck.audit.results.Results;
import dev.poolcheck.audit.results.RunMetadata;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Collects a run's checks, findings and failures, writes them to the output directory, and notifies
 * the listener.
 *
 * <p>The constructor locks the output directory. {@link #beginRun} deletes an earlier run's files
 * and writes the first checkpoint, which is a results file marked incomplete. Each change of the
 * set of findings writes another, so a killed run keeps its findings; all other updates reach the
 * disk with the next write. {@link #finishRun} writes the complete results and the reports, and
 * {@link #close} releases the directory.
 *
 * <p>Any thread may add results. This object's monitor guards all mutable state, and is held during
 * file writes and listener calls. So every checkpoint is a consistent snapshot, listener calls
 * never overlap, and a listener must not wait for a thread that uses the collector. A finding's
 * file is written before the results file that lists it, and deleted only after one that no longer
 * does.
 *
 * <p>There are no getters: a phase returns what a later phase needs.
 */
public final class ResultCollector implements AutoCloseable {
  private static final int MAX_FAILURE_COUNT = 20;

  private final String command;
  private final RunOptions options;

  @GuardedBy("this")
  private final Listener listener;

  @GuardedBy("this")
  private final OutputDirectory outputDirectory;

  private final Instant startTime = Instant.now();

  @GuardedBy("this")
  private final Map<String, String> bounds = new TreeMap<>();

  @GuardedBy("this")
  private final List<CheckResult> checks = new ArrayList<>();

  @GuardedBy("this")
  private final Map<String, Finding> findings = new LinkedHashMap<>();

  @GuardedBy("this")
  private final Set<RunMetadata.EngineFailure> failures = new LinkedHashSet<>();

  @GuardedBy("this")
  private RunMetadata.@Nullable SuiteProgress requiredSuite;

  @GuardedBy("this")
  private Environment environment = EnvironmentDetector.detectEnvironment(List.of(), Map.of());

  /** Locks the output directory, and leaves an earlier run's files unchanged. */
  public ResultCollector(String command, RunOptions options, Listener listener) throws IOException {
    this.command = command;
    this.options = options;
    this.listener = listener;
    bounds.put("budget", BudgetFormat.formatBudget(options.budget()));
    outputDirectory = OutputDirectory.lockDirectory(options.out());
  }

  /**
   * Replaces an earlier run's files with empty results, except those matching {@code isRetained}.
   */
  public synchronized void beginRun(
      List<String> jvmFlags, Map<String, String> hashes, Predicate<String> isRetained)
      throws IOException {
    environment = EnvironmentDetector.detectEnvironment(jvmFlags, hashes);
    if (outputDirectory.isShared()) {
      outputDirectory.checkNoForeignFiles(
          Reports.renderAllFiles(createResults(List.of(), false), options.out()).keySet());
    }
    outputDirectory.deleteEarlierFiles(isRetained);
    saveCheckpoint(List.of());
    listener.note("Seed " + options.seed() + ", budget " + bounds.get("budget") + ".");
  }

  public synchronized void setBound(String name, String value) {
    bounds.put(name, value);
  }

  public synchronized void setRequiredSuite(RunMetadata.SuiteProgress progress) {
    requiredSuite = progress;
  }

  public synchronized void addChecks(List<CheckResult> additional) {
    checks.addAll(additional);
  }

  public synchronized void addFinding(Finding finding) throws IOException {
    replaceFindings(List.of(), List.of(finding));
    announceFinding(finding);
  }

  /** Saves the {@code added} findings, and only then deletes the files of the {@code removed}. */
  public synchronized void replaceFindings(List<Finding> removed, List<Finding> added)
      throws IOException {
    removed.forEach(finding -> findings.remove(finding.file()));
    added.forEach(finding -> findings.put(finding.file(), finding));
    saveCheckpoint(added);
    for (Finding finding : removed) {
      if (!findings.containsKey(finding.file())) {
        outputDirectory.deleteFile(finding.file());
        outputDirectory.deleteFile(FindingView.toTraceFileName(finding.file()));
      }
    }
  }

  /** Passes a saved finding to the listener. */
  public synchronized void announceFinding(Finding finding) {
    listener.found(finding, options.out().resolve(finding.file()));
  }

  /** Sets the stress counts of the finding with this {@code file} and {@code rule}, if any. */
  public synchronized void recordStressCounts(
      String file, String rule, Finding.StressCounts stressCounts) {
    Finding finding = findings.get(file);
    if (finding != null && finding.rule().equals(rule)) {
      findings.put(file, finding.withRealThreads(stressCounts));
    }
  }

  public void reportFailure(Engine engine, @Nullable String subject, String message) {
    reportFailure(new RunMetadata.EngineFailure(engine, subject, message, null));
  }

  public synchronized void reportFailure(RunMetadata.EngineFailure failure) {
    if ((failures.size() < MAX_FAILURE_COUNT || failure.canary() != null)
        && failures.add(failure)) {
      String subjectSuffix = failure.subject() == null ? "" : " on " + failure.subject();
      listener.note(failure.engine() + " failed" + subjectSuffix + ": " + failure.message());
    }
  }

  public synchronized void printNote(String line) {
    listener.note(line);
  }

  public synchronized void reportProgress(String phase, long done, long total) {
    listener.progress(phase, done, total);
  }

  /** An action that does not report its own progress. */
  public interface TimedAction<T> {
    T run() throws IOException, InterruptedException;
  }

  /**
   * Runs {@code action}, and reports the elapsed fraction of {@code expectedDuration} as progress.
   */
  public <T> T runWithProgress(String phase, Duration expectedDuration, TimedAction<T> action)
      throws IOException, InterruptedException {
    long startNanos = System.nanoTime();
    long total = expectedDuration.toNanos();
    ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    try {
      var unused =
          timer.scheduleWithFixedDelay(
              () ->
                  reportProgress(phase, Math.min(System.nanoTime() - startNanos, total - 1), total),
              0,
              500,
              TimeUnit.MILLISECONDS);
      return action.run();
    } finally {
      timer.shutdownNow();
      timer.awaitTermination(5, TimeUnit.SECONDS);
    }
  }

  /** Marks the run complete, and writes every report. */
  public synchronized Results finishRun(List<FlawResult> flaws) throws IOException {
    Results results = createResults(flaws, true);
    outputDirectory.writeFiles(Reports.renderAllFiles(results, options.out()));
    return results;
  }

  @Override
  public synchronized void close() throws IOException {
    outputDirectory.close();
  }

  @GuardedBy("this")
  private void saveCheckpoint(List<Finding> newFindings) throws IOException {
    outputDirectory.writeFiles(
        Reports.renderCheckpoint(createResults(List.of(), false), newFindings, options.out()));
  }

  @GuardedBy("this")
  private Results createResults(List<FlawResult> flaws, boolean complete) {
    var run =
        new RunMetadata(
            command,
            options.arguments(),
            startTime.truncatedTo(ChronoUnit.SECONDS).toString(),
            Duration.between(startTime, Instant.now()).toMillis(),
            options.seed(),
            bounds,
            environment,
            options.shard().count() == 1 ? null : options.shard(),
            requiredSuite,
            complete,
            List.copyOf(failures));
    // Forked JVMs finish in any order; sorting keeps the results of two runs comparable.
    List<CheckResult> sorted =
        checks.stream()
            .sorted(
                Comparator.comparing((CheckResult check) -> String.valueOf(check.flaw()))
                    .thenComparing(CheckResult::subject)
                    .thenComparing(CheckResult::engine))
            .toList();
    return CredentialMasker.maskResults(
        options
            .getWaivers()
            .applyTo(Results.of(run, sorted, List.copyOf(findings.values()), flaws)));
  }
}
