package dev.poolcheck.explorer.trace;

import dev.poolcheck.explorer.trace.TraceEvent.Kind;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Selects the most relevant rows of a trace. It reads typed events only, and formats nothing. */
final class TraceSummarizer {
  private static final int MAX_ROW_COUNT = 25;

  /** Rows with no conflict are added only up to this count. */
  private static final int MIN_ROW_COUNT = 12;

  private static final int MAX_CANDIDATE_COUNT = 100;
  private static final int MAX_NOTES_PER_ROW = 4;

  /** A selected group. {@code followsGap} is true if its thread's previous group was omitted. */
  record Entry(EventGroup group, boolean followsGap) {}

  /** Each row is one entry, or consecutive notes of one thread. */
  record Summary(List<List<Entry>> rows, int omittedCount) {}

  private TraceSummarizer() {}

  static Summary summarizeEvents(List<TraceEvent> events) {
    List<EventGroup> groups = EventGroup.groupEvents(ContextSwitchMinimizer.reorderEvents(events));
    BitSet selected = selectGroups(groups);
    return new Summary(layOutRows(groups, selected), groups.size() - selected.cardinality());
  }

  private static BitSet selectGroups(List<EventGroup> groups) {
    BitSet selected = new BitSet();
    if (groups.size() <= MAX_ROW_COUNT) {
      IntStream.range(0, groups.size())
          .filter(index -> !RelevanceScorer.isNoise(groups.get(index)))
          .forEach(selected::set);
      return selected;
    }
    double[] scores = RelevanceScorer.scoreGroups(groups);
    List<Integer> ranking =
        IntStream.range(0, groups.size())
            .filter(index -> scores[index] > 0)
            .boxed()
            .sorted(Comparator.comparingDouble(index -> -scores[index]))
            .limit(MAX_CANDIDATE_COUNT)
            .toList();
    for (int index : ranking) {
      selected.set(index);
      int maxRowCount = RelevanceScorer.isFiller(scores[index]) ? MIN_ROW_COUNT : MAX_ROW_COUNT;
      // One row is reserved for the count of omitted groups.
      if (layOutRows(groups, selected).size() >= maxRowCount) {
        selected.clear(index); // A note with a lower score may still fit on an adjacent note's row.
      }
    }
    return selected;
  }

  private static List<List<Entry>> layOutRows(List<EventGroup> groups, BitSet selected) {
    List<List<Entry>> rows = new ArrayList<>();
    Set<String> threadsWithGap = new HashSet<>();
    for (int index = 0; index < groups.size(); index++) {
      TraceEvent event = groups.get(index).getFirst();
      if (!selected.get(index)) {
        threadsWithGap.add(event.thread);
        continue;
      }
      if (rows.isEmpty() || !canJoinRow(rows.get(rows.size() - 1), event)) {
        rows.add(new ArrayList<>());
      }
      rows.get(rows.size() - 1)
          .add(new Entry(groups.get(index), threadsWithGap.remove(event.thread)));
    }
    return rows;
  }

  private static boolean canJoinRow(List<Entry> row, TraceEvent event) {
    TraceEvent first = row.get(0).group().getFirst();
    return event.kind == Kind.NOTE
        && first.kind == Kind.NOTE
        && first.thread.equals(event.thread)
        && row.size() < MAX_NOTES_PER_ROW;
  }
}
