package dev.poolcheck.cli.command;

import dev.poolcheck.audit.report.Reports;
import dev.poolcheck.audit.report.text.ControlCharacterEscaper;
import dev.poolcheck.audit.results.Finding;
import dev.poolcheck.audit.results.Results;
import dev.poolcheck.audit.results.RunOutcome;
import dev.poolcheck.audit.run.Listener;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.function.Predicate;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/**
 * Prints findings to standard output, and progress to standard error as a bar or as plain lines.
 * Listener calls never overlap. The progress bar redraws from its own thread, so all writes to the
 * streams synchronize on this object.
 */
final class ConsoleReporter implements Listener, AutoCloseable {
  private static final int PROGRESS_BAR_WIDTH = 78;
  private static final int LINES_PER_PHASE = 4;

  private final PrintWriter out;
  private final PrintWriter err;
  private final Predicate<Finding> isPrintedInFull;
  // Set by the launcher, because on some JDKs System.console() is non-null without a terminal.
  private final boolean isTerminal = Boolean.getBoolean("poolcheck.terminal");
  private @Nullable ProgressBar bar;
  private String phase = "";
  private long printedLineCount;

  /** Prints a finding in full if it matches {@code isPrintedInFull}, and otherwise as one line. */
  ConsoleReporter(CommandLine command, Predicate<Finding> isPrintedInFull) {
    out = command.getOut();
    err = command.getErr();
    this.isPrintedInFull = isPrintedInFull;
  }

  @Override
  public void progress(String phase, long done, long total) {
    if (!phase.equals(this.phase)) {
      close();
      this.phase = phase;
      printedLineCount = 0;
      bar = isTerminal ? createProgressBar(phase) : null;
    }
    long percent = Math.min(100, 100 * done / Math.max(1, total));
    if (bar != null) {
      bar.stepTo(percent);
    } else if (percent * LINES_PER_PHASE / 100 >= printedLineCount) {
      printedLineCount = percent * LINES_PER_PHASE / 100 + 1;
      note(phase + ": " + percent + "%");
    }
  }

  @Override
  public void found(Finding finding, Path file) {
    String line = finding.subject() + " violates " + finding.rule() + " (" + finding.engine() + ")";
    printLine(
        out,
        isPrintedInFull.test(finding)
            ? Reports.renderFinding(finding, file)
            : ControlCharacterEscaper.escapeToSingleLine(line));
  }

  @Override
  public void note(String line) {
    printLine(err, ControlCharacterEscaper.escapeText(line));
  }

  /** Prints a run's summary, and returns its exit code. */
  int printSummary(Results results, Path directory) {
    close();
    printLine(out, Reports.renderSummary(results, directory).stripTrailing());
    return new RunOutcome(results).getExitCode();
  }

  @Override
  public void close() {
    if (bar != null) {
      bar.close();
      bar = null;
      redrawStatusLine("");
    }
  }

  private ProgressBar createProgressBar(String name) {
    return new ProgressBarBuilder()
        .setTaskName(name)
        .setInitialMax(100)
        .setStyle(ProgressBarStyle.ASCII)
        .setUpdateIntervalMillis(250)
        .continuousUpdate()
        .setConsumer(new DelegatingProgressBarConsumer(this::redrawStatusLine, PROGRESS_BAR_WIDTH))
        .build();
  }

  private synchronized void printLine(PrintWriter stream, String text) {
    if (isTerminal) {
      redrawStatusLine("");
    }
    stream.println(text);
    stream.flush();
  }

  private synchronized void redrawStatusLine(String line) {
    err.print("\r" + line + "\033[K");
    err.flush();
  }
}
