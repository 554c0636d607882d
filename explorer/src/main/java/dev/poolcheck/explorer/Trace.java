package dev.poolcheck.explorer;

import static java.util.stream.Collectors.joining;

import dev.poolcheck.explorer.strategy.Schedule;
import dev.poolcheck.explorer.trace.SubjectMethod;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What the threads of one execution did, up to {@code Stage.endTrace()} or else the body's end.
 *
 * @param interleaving the summary: about 25 rows, reordered where order cannot matter
 * @param full every row, in the order in which it ran
 * @param endState one row for each live thread: what it waits for and where, or where it spins
 * @param threadNames what the rows call each thread, by its own name
 * @param subjectMethods the methods of the code under test in which a traced event occurred
 * @param schedule the decisions of the whole execution; null if there were more than {@link
 *     Schedule#MAX_DECISION_COUNT}
 */
public record Trace(
    Outcome outcome,
    List<Row> interleaving,
    List<Row> full,
    List<Row> endState,
    Map<String, String> threadNames,
    Set<SubjectMethod> subjectMethods,
    @Nullable Schedule schedule) {
  /** The text with each thread called what the rows call it. */
  public String withThreadNames(String text) {
    String anyName = threadNames.keySet().stream().map(Pattern::quote).collect(joining("|"));
    return threadNames.isEmpty()
        ? text
        : Pattern.compile("(?<![\\w-])(" + anyName + ")(?![\\w-])")
            .matcher(text)
            .replaceAll(name -> Matcher.quoteReplacement(threadNames.get(name.group())));
  }

  /**
   * One line of a trace.
   *
   * @param thread empty in a row that stands for omitted rows
   * @param location {@code File.java:line} in the subject's code; empty for a note
   */
  public record Row(String thread, String location, String text) {}
}
