package dev.poolcheck.explorer.trace;

import dev.poolcheck.explorer.runtime.OperationName;
import dev.poolcheck.explorer.trace.TraceEvent.Kind;
import dev.poolcheck.explorer.trace.TracedOperation.ResultKind;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Scores each event group's relevance to the end state. A group with score 0 is never shown. */
final class RelevanceScorer {
  /** The score of the first note and the most recent ones, which are always shown. */
  private static final double NOTE = 100;

  private static final int RECENT_NOTE_COUNT = 12;
  private static final int MAX_REPEAT_COUNT = 3;
  private static final double LONG_LOCK_WAIT = 16;
  private static final double ABNORMAL_RESULT = 10;
  private static final double LAST_WAIT = 9;
  private static final double THREAD_LIFECYCLE = 8;
  private static final double WHOLE_CALL = 7;
  private static final double OLD_NOTE = 6;
  private static final double WRITE_BONUS = 1.5;
  private static final double WAIT = 2.5;
  private static final double ROUTINE_LOCKING = 1;

  /** The score of a group with no conflict, which is shown only to reach the minimum row count. */
  private static final double FILLER = 0.01;

  /** The highest score that {@link ConflictScorer} gives an ordinary lock handoff. */
  private static final double MAX_LOCK_HANDOFF_SCORE = 5;

  private RelevanceScorer() {}

  static boolean isFiller(double score) {
    return score <= 2 * FILLER;
  }

  static double[] scoreGroups(List<EventGroup> groups) {
    double[] scores = ConflictScorer.scoreGroups(groups);
    moveScoresToResults(groups, scores);
    int firstNote = 0;
    while (firstNote < groups.size() && groups.get(firstNote).getFirst().kind != Kind.NOTE) {
      firstNote++;
    }
    int notes = 0;
    Set<String> seenThreads = new HashSet<>();
    for (int i = groups.size() - 1; i >= 0; i--) {
      EventGroup group = groups.get(i);
      boolean last = seenThreads.add(group.getFirst().thread);
      if (group.getFirst().kind == Kind.NOTE) {
        scores[i] = notes++ < RECENT_NOTE_COUNT || i == firstNote ? NOTE : OLD_NOTE;
      } else if (!isNoise(group)) {
        double own = Math.max(scoreByKind(group, last), isWholeCall(groups, i) ? WHOLE_CALL : 0);
        own = Math.max(own, isLongLockWait(groups, i) ? LONG_LOCK_WAIT : 0);
        own = Math.max(own, group.isLocking() ? 0 : group.isWrite() ? 2 * FILLER : FILLER);
        scores[i] = Math.max(own, weighConflictScore(group, scores[i]));
      } else {
        scores[i] = 0;
      }
    }
    discountRepeats(groups, scores);
    return scores;
  }

  /** Moves the score of a preempted call to the group that has its result. */
  private static void moveScoresToResults(List<EventGroup> groups, double[] scores) {
    Map<TracedOperation, Double> begun = new HashMap<>();
    for (int i = 0; i < groups.size(); i++) {
      TraceEvent last = groups.get(i).getLast();
      if (last.operation == null) {
        continue;
      }
      if (last == last.operation.last || last.isBlocking()) {
        scores[i] = Math.max(scores[i], begun.getOrDefault(last.operation, 0.0));
        begun.remove(last.operation);
      } else {
        begun.merge(last.operation, scores[i], Math::max);
        scores[i] /= 3;
      }
    }
  }

  static boolean isNoise(EventGroup group) {
    TraceEvent first = group.getFirst();
    return (first.isSetup && !first.kind.isThreadLifecycle())
        || first.stackLocation.method().equals("toString")
        || (group.content().detail() instanceof RowContent.Operation operation
            && isNoise(operation));
  }

  private static boolean isNoise(RowContent.Operation operation) {
    OperationName name = operation.name();
    // The iterator of an enhanced for loop has no variable name, so its receiver is its type.
    boolean isLoopAdvance =
        name.receiver().equals("Iterator")
            && (name.member().equals("next") || returnsTrue(operation, "hasNext"));
    boolean createsIterator =
        name.member().equals("iterator") && operation.result().kind() == ResultKind.RETURNED;
    boolean isSwitchTable = name.member().startsWith("$") || name.receiver().startsWith("$");
    return operation.phase() == RowContent.Phase.CONTINUED
        || isLoopAdvance
        || createsIterator
        || isSwitchTable;
  }

  private static boolean returnsTrue(RowContent.Operation operation, String methodName) {
    return operation.name().isCall()
        && operation.name().member().equals(methodName)
        && operation.result().value().equals(TracedValue.TRUE);
  }

  private static double weighConflictScore(EventGroup group, double conflictScore) {
    if (group.isLocking()) {
      boolean isInsideRace = group.isUnlocking() && conflictScore > MAX_LOCK_HANDOFF_SCORE;
      return isInsideRace ? conflictScore : Math.min(conflictScore, ROUTINE_LOCKING);
    }

    return conflictScore > 0 && group.isWrite() ? conflictScore + WRITE_BONUS : conflictScore;
  }

  private static double scoreByKind(EventGroup group, boolean last) {
    for (TraceEvent part : group.events()) {
      if (part.expiredTimeoutNanos > 0 || part.interruptedThread != null) {
        return ABNORMAL_RESULT;
      }
    }
    if (group.content().detail() instanceof RowContent.Operation operation
        && (operation.result().kind() == ResultKind.THROWN
            || returnsTrue(operation, "interrupted"))) {
      return ABNORMAL_RESULT;
    } else if (group.getFirst().kind.isThreadLifecycle()) {
      return THREAD_LIFECYCLE;
    } else if (!group.getLast().isBlocking()) {
      return 0;
    }
    return last ? LAST_WAIT : group.isLocking() ? OLD_NOTE : WAIT;
  }

  /** Whether the group waits for a lock until quiescence, a time advance or the end. */
  private static boolean isLongLockWait(List<EventGroup> groups, int index) {
    TraceEvent wait = groups.get(index).getLast();
    if (wait.blockingReason == null || !wait.blockingReason.isLockContention()) {
      return false;
    }
    for (EventGroup later : groups.subList(index + 1, groups.size())) {
      if (later.getFirst().thread.equals(wait.thread)) {
        return later.getFirst().epoch > wait.epoch;
      }
    }
    return true;
  }

  /** Whether it is all that its thread does between two notes, but for locking. */
  private static boolean isWholeCall(List<EventGroup> groups, int index) {
    return !groups.get(index).isLocking()
        && isNextToNote(groups, index, -1)
        && isNextToNote(groups, index, 1);
  }

  private static boolean isNextToNote(List<EventGroup> groups, int index, int direction) {
    String thread = groups.get(index).getFirst().thread;
    for (int i = index + direction; i >= 0 && i < groups.size(); i += direction) {
      EventGroup group = groups.get(i);
      if (group.getFirst().thread.equals(thread) && !group.isLocking()) {
        return group.getFirst().kind == Kind.NOTE;
      }
    }
    return false;
  }

  /** Of a thread's identical rows, as in a loop, only the best keeps its whole score. */
  private static void discountRepeats(List<EventGroup> groups, double[] scores) {
    Map<RowContent, Integer> best = new HashMap<>();
    Map<RowContent, Integer> repeats = new HashMap<>();
    for (int i = 0; i < groups.size(); i++) {
      best.merge(
          groups.get(i).content(), i, (old, next) -> scores[next] >= scores[old] ? next : old);
    }
    for (int i = 0; i < groups.size(); i++) {
      RowContent row = groups.get(i).content();
      if (groups.get(i).getFirst().kind != Kind.NOTE && best.getOrDefault(row, i) != i) {
        scores[i] = repeats.merge(row, 1, Integer::sum) > MAX_REPEAT_COUNT ? 0 : scores[i] / 3;
      }
    }
  }
}
