package dev.poolcheck.audit.report.view;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Renders an interleaving as fixed-width text. A step starts in its thread's column and overflows
 * into the columns to its right, because columns as wide as their text would not fit a terminal.
 */
final class InterleavingRenderer {
  private static final int MIN_COLUMN_WIDTH = 8;
  private static final int TEXT_WIDTH = 76;
  private static final int MIN_TEXT_WIDTH = 44;

  private InterleavingRenderer() {}

  private record Line(String number, String columnText, String location) {}

  static String renderDiagram(Interleaving interleaving) {
    StringBuilder header = new StringBuilder();
    List<String> margins = new ArrayList<>();
    String margin = "";
    for (String thread : interleaving.threads()) {
      int width = Math.max(MIN_COLUMN_WIDTH, thread.length() + 2);
      header.append(padRight(thread, width));
      margins.add(margin);
      margin += padRight("|", width);
    }
    List<Line> lines = new ArrayList<>(List.of(new Line("", header.toString(), "")));
    int number = 0;
    for (Interleaving.Row row : interleaving.rows()) {
      String indent = row.threadIndex() < 0 ? "" : margins.get(row.threadIndex());
      List<String> text =
          wrapText(row.text(), Math.max(MIN_TEXT_WIDTH, TEXT_WIDTH - indent.length()));
      String label = row.threadIndex() < 0 ? "" : String.valueOf(++number);
      lines.add(new Line(label, indent + text.get(0), row.location()));
      text.stream()
          .skip(1)
          .forEach(continuation -> lines.add(new Line("", indent + "  " + continuation, "")));
    }
    return alignLines(lines, String.valueOf(number).length());
  }

  private static String alignLines(List<Line> lines, int digitCount) {
    int width = lines.stream().mapToInt(line -> line.columnText().length()).max().orElse(0);
    return lines.stream()
        .map(
            line ->
                " ".repeat(digitCount - line.number().length())
                    + line.number()
                    + "  "
                    + padRight(line.columnText(), width + 2)
                    + line.location())
        .map(String::stripTrailing)
        .collect(Collectors.joining("\n"));
  }

  private static List<String> wrapText(String text, int width) {
    List<String> lines = new ArrayList<>();
    int start = 0;
    while (text.length() - start > width) {
      int spaceIndex = text.lastIndexOf(' ', start + width);
      boolean isAtSpace = spaceIndex > start;
      int end = isAtSpace ? spaceIndex : start + width;
      if (Character.isLowSurrogate(text.charAt(end))) {
        end--;
      }
      lines.add(text.substring(start, end));
      start = isAtSpace ? end + 1 : end;
    }
    lines.add(text.substring(start));
    return lines;
  }

  static String padRight(String text, int width) {
    return text + " ".repeat(width - text.length());
  }
}
