package dev.poolcheck.audit.report.view;

import dev.poolcheck.audit.report.text.ControlCharacterEscaper;
import dev.poolcheck.audit.results.TraceStep;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Trace steps with one column per thread, in order of first appearance. */
public record Interleaving(List<String> threads, List<Row> rows) {
  private static final Pattern LOCATION = Pattern.compile("(.+):([1-9]\\d{0,8})");

  /** One step. {@code threadIndex} is -1 for a note that belongs to no thread. */
  public record Row(int threadIndex, String text, String location, String source) {
    public String getFile() {
      Matcher matcher = LOCATION.matcher(location);
      return matcher.matches() ? matcher.group(1) : location;
    }

    /** Returns the line number in {@code location}, or 0 if it has none. */
    public int getLine() {
      Matcher matcher = LOCATION.matcher(location);
      return matcher.matches() ? Integer.parseInt(matcher.group(2)) : 0;
    }
  }

  public static Interleaving of(List<TraceStep> steps) {
    List<String> threads =
        steps.stream().map(TraceStep::thread).filter(name -> !name.isEmpty()).distinct().toList();
    return new Interleaving(
        threads.stream().map(ControlCharacterEscaper::escapeToSingleLine).toList(),
        steps.stream()
            .map(
                step ->
                    new Row(
                        threads.indexOf(step.thread()),
                        escapeCell(step.text()),
                        escapeCell(step.location()),
                        getSourceLine(step)))
            .toList());
  }

  /** Returns "" if the source line only repeats the step's text, as {@code lock.unlock();} does. */
  private static String getSourceLine(TraceStep step) {
    String source = escapeCell(step.source());
    boolean repeatsStep =
        source.endsWith(";") && step.text().contains(source.substring(0, source.length() - 1));
    return repeatsStep ? "" : source;
  }

  private static String escapeCell(@Nullable String text) {
    return text == null ? "" : ControlCharacterEscaper.escapeToSingleLine(text);
  }

  /** Returns the thread columns as fixed-width text. */
  public String getDiagram() {
    return InterleavingRenderer.renderDiagram(this);
  }

  /** Returns one row per distinct source line, sorted by file and line number. */
  public List<Row> getSourceRows() {
    Set<Row> distinctRows =
        new TreeSet<>(Comparator.comparing(Row::getFile).thenComparingInt(Row::getLine));
    Set<String> seenLocations = new HashSet<>(); // The comparator is slow: it parses.
    rows.stream()
        .filter(row -> !row.source().isEmpty() && seenLocations.add(row.location()))
        .forEach(distinctRows::add);
    return List.copyOf(distinctRows);
  }

  /** Returns {@link #getSourceRows} as fixed-width text. */
  public String getSourceListing() {
    List<Row> lines = getSourceRows();
    int width = lines.stream().mapToInt(row -> row.location().length()).max().orElse(0);
    return lines.stream()
        .map(row -> InterleavingRenderer.padRight(row.location(), width + 2) + row.source())
        .collect(Collectors.joining("\n"));
  }
}
