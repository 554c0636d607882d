package dev.poolcheck.explorer.trace;

import dev.poolcheck.explorer.runtime.ManagedThread;
import dev.poolcheck.explorer.runtime.OperationName;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Holds all the wording of a trace. It runs last: no row selection reads its output. */
final class TraceRowFormatter {
  private static final String GAP_MARKER = "… ";
  private static final long SECOND_NANOS = 1_000_000_000;

  private TraceRowFormatter() {}

  static List<FormattedRow> formatFullTrace(List<EventGroup> groups, boolean isTruncated) {
    List<FormattedRow> rows = new ArrayList<>();
    for (EventGroup group : groups) {
      RowContent content = group.content();
      rows.add(
          new FormattedRow(content.thread(), content.location(), formatDetail(content.detail())));
    }
    if (isTruncated) {
      rows.add(new FormattedRow("", "", GAP_MARKER + "the trace stops here, as it is too long"));
    }
    return rows;
  }

  static List<FormattedRow> formatSummary(TraceSummarizer.Summary summary) {
    List<FormattedRow> rows = new ArrayList<>();
    Map<String, String> methodByThread = new HashMap<>();
    for (List<TraceSummarizer.Entry> entries : summary.rows()) {
      StringBuilder text = new StringBuilder();
      for (TraceSummarizer.Entry entry : entries) {
        if (!text.isEmpty()) {
          text.append(entry.followsGap() ? " " : "; ");
        }
        text.append(entry.followsGap() ? GAP_MARKER : "")
            .append(formatDetail(entry.group().content().detail()));
      }
      EventGroup group = entries.get(0).group();
      RowContent content = group.content();
      String method = group.getFirst().stackLocation.method();
      if (method.matches("\\w+") && !method.equals(methodByThread.put(content.thread(), method))) {
        text.append(" (in ").append(method).append(')');
      }
      rows.add(new FormattedRow(content.thread(), content.location(), text.toString()));
    }
    if (summary.omittedCount() > 0) {
      rows.add(
          new FormattedRow(
              "",
              "",
              GAP_MARKER + "marks rows that are left out: " + summary.omittedCount() + " in all"));
    }
    return rows;
  }

  /** Describes a thread that is spinning, suspended or blocked. */
  static String formatEndState(
      ManagedThread thread, ThreadTraceState state, BlockingReason reason) {
    if (thread.isSpinning()) {
      return "spins without end";
    }
    if (thread.getState() == ManagedThread.State.SUSPENDED) {
      return "is about to start yet another thread";
    }
    String call = state.waitCallName.isEmpty() ? "" : " in " + formatName(state.waitCallName);
    boolean isInTask = state.waitLocation.inHarness() && !state.waitLocation.file().isEmpty();
    return "waits"
        + (isInTask ? " inside a task" : call)
        + formatReason(reason)
        + (thread.hasTimeout() ? ", with a timeout" : "");
  }

  private static String formatDetail(RowContent.Detail detail) {
    return detail instanceof RowContent.Operation operation
        ? formatOperation(operation)
        : formatEvent((RowContent.SingleEvent) detail);
  }

  private static String formatEvent(RowContent.SingleEvent event) {
    return switch (event.kind()) {
      case NOTE -> event.label();
      case MONITOR_ENTER -> "enters synchronized (" + event.label() + ")";
      case MONITOR_EXIT -> "leaves synchronized";
      case THREAD_START -> "starts " + formatValue(event.value());
      case THREAD_END -> "ends";
      case THREAD_CRASH -> "dies of " + formatValue(event.value());
      case SPIN -> "spins";
      case HARNESS, OPERATION ->
          throw new IllegalArgumentException("Not a single event: kind=" + event.kind());
    };
  }

  private static String formatOperation(RowContent.Operation operation) {
    String timeout =
        operation.timeoutNanos() == 0
            ? ""
            : " times out after " + formatDuration(operation.timeoutNanos());
    String suffix =
        switch (operation.phase()) {
          case BLOCKED ->
              (timeout.isEmpty() ? " waits" : " and waits")
                  + formatReason(Objects.requireNonNull(operation.blockingReason()));
          case INTERRUPTED_OTHERS ->
              " interrupts " + String.join(", ", operation.interruptedThreads());
          case COMPLETED -> formatResult(operation.result());
          case TIMED_OUT -> "";
          case STARTED -> " begins";
          case CONTINUED -> " goes on";
        };
    return (formatName(operation.name()) + timeout + suffix).strip();
  }

  private static String formatName(OperationName name) {
    String receiver = name.receiver().isEmpty() ? "" : name.receiver() + ".";
    return name.isCall() ? receiver + name.member() + "(" + name.argument() + ")" : name.member();
  }

  private static String formatResult(TracedOperation.Result result) {
    return switch (result.kind()) {
      case NONE -> "";
      case RETURNED -> " → " + formatValue(result.value());
      case WRITTEN -> " = " + formatValue(result.value());
      case THROWN -> " throws " + result.value().content();
    };
  }

  private static String formatReason(BlockingReason reason) {
    return switch (reason.kind()) {
      case LOCK -> " for a lock held by " + reason.threadName();
      case MONITOR -> " for a monitor held by " + reason.threadName();
      case JOIN -> " for " + reason.threadName() + " to end";
      case OTHER -> "";
    };
  }

  private static String formatValue(TracedValue value) {
    String content = value.content();
    return switch (value.kind()) {
      case NONE, LITERAL, THREAD -> content;
      case STRING -> '"' + content + '"';
      case TIME -> "a time";
      case TASK -> "a task";
      case OBJECT -> ("AEIO".indexOf(content.charAt(0)) >= 0 ? "an " : "a ") + content;
    };
  }

  private static String formatDuration(long nanos) {
    boolean isSeconds = nanos >= SECOND_NANOS;
    return BigDecimal.valueOf(nanos, isSeconds ? 9 : 6).stripTrailingZeros().toPlainString()
        + (isSeconds ? " s" : " ms");
  }
}
