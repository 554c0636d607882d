package dev.poolcheck.explorer.trace;

import dev.poolcheck.explorer.trace.TraceEvent.Access;
import dev.poolcheck.explorer.trace.TraceEvent.Kind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** Scores event groups by their conflicts with other threads' accesses. */
final class ConflictScorer {
  /** A read, another thread's write that makes it stale, and what the reader then writes. */
  private static final double CHECK_THEN_ACT = 12;

  /** Check-then-act in which the reader writes the object that it read. */
  private static final double LOST_UPDATE = 15;

  /** Check-then-act, but the reader waited in between, as every worker does. */
  private static final double CHECK_WAIT_ACT = 7.5;

  private static final double STALE_READ = 5;
  private static final double WRITE_THEN_ACCESS = 5;
  private static final double INDIRECT_CONFLICT = 3;
  private static final double SHARED_STATE = 2.5;
  private static final double INDIRECT_SHARED_STATE = 1;
  private static final int WINDOW_SIZE = 100;

  private record Use(int line, Access access) {}

  private final List<EventGroup> groups;
  private final double[] scores;

  private ConflictScorer(List<EventGroup> groups) {
    this.groups = groups;
    scores = new double[groups.size()];
  }

  static double[] scoreGroups(List<EventGroup> groups) {
    ConflictScorer races = new ConflictScorer(groups);
    IdentityHashMap<Object, List<Use>> uses = new IdentityHashMap<>();
    for (int i = 0; i < groups.size(); i++) {
      for (Access access : groups.get(i).getSharedAccesses()) {
        List<Use> earlier = uses.computeIfAbsent(access.target(), target -> new ArrayList<>());
        races.scoreAgainst(earlier, new Use(i, access));
        earlier.add(new Use(i, access));
      }
    }
    return races.scores;
  }

  /** Scores highest each other thread's latest access since the latest write. */
  private void scoreAgainst(List<Use> earlier, Use use) {
    TraceEvent ownEvent = groups.get(use.line()).getFirst();
    Set<String> seenThreads = new HashSet<>();
    boolean overwritten = false;
    int ownRead = use.line();
    double best = 0;
    for (int i = earlier.size() - 1; i >= Math.max(0, earlier.size() - WINDOW_SIZE); i--) {
      Use other = earlier.get(i);
      if (other.line() == use.line() || !other.access().conflictsWith(use.access())) {
        continue;
      }
      TraceEvent otherEvent = groups.get(other.line()).getLast();
      if (!otherEvent.thread.equals(ownEvent.thread)) {
        boolean direct = seenThreads.add(otherEvent.thread) && !overwritten;
        double score = direct ? SHARED_STATE : INDIRECT_SHARED_STATE;
        if (otherEvent.epoch == ownEvent.epoch) {
          score =
              !direct
                  ? INDIRECT_CONFLICT
                  : other.access().writes() ? WRITE_THEN_ACCESS : STALE_READ;
        }
        if (direct && !groups.get(other.line()).isWrite()) {
          score = Math.max(score, scoreActAfter(other, use.line()));
        }
        raiseScore(use.line(), score);
        raiseScore(other.line(), score);
        best = Math.max(best, score);
      } else if (ownRead == use.line() && !overwritten && !other.access().writes()) {
        ownRead = other.line();
      }
      overwritten |= other.access().writes();
    }
    if (best >= CHECK_WAIT_ACT && ownRead != use.line()) {
      // The writer's own check is the other half of the race.
      raiseScore(ownRead, best - 2);
      raiseUnlockScore(ownRead, use.line(), best - 2);
    }
  }

  /** Scores what the thread does after its read has gone stale, within the same call or task. */
  private double scoreActAfter(Use read, int write) {
    String thread = groups.get(read.line()).getFirst().thread;
    double score = CHECK_THEN_ACT;
    int act = -1;
    for (int i = read.line() + 1; i < Math.min(groups.size(), write + WINDOW_SIZE); i++) {
      EventGroup group = groups.get(i);
      if (!group.getFirst().thread.equals(thread) || group.isLocking()) {
        continue;
      }
      boolean isSameTarget =
          group.getSharedAccesses().stream()
              .anyMatch(access -> access.target() == read.access().target());
      if (group.getFirst().kind == Kind.NOTE) {
        if (act < 0) {
          // A read-only call acts on the stale value by returning it.
          return i > write ? score - 3 : 0;
        }
        break;
      } else if (group.isWrite() && i > write && isSameTarget) {
        act = i;
        score = LOST_UPDATE;
        break;
      } else if (group.isWrite() && i > write && act < 0) {
        act = i;
      } else if (group.hasWait() && i < write) {
        score = CHECK_WAIT_ACT;
      } else if (isSameTarget && !group.isWrite()) {
        break; // The thread has re-read the value.
      }
    }
    if (act < 0) {
      return 0;
    }
    raiseScore(act, score - 1);
    raiseUnlockScore(read.line(), act, score - 2);
    return score;
  }

  /** Raises an unlock between {@code check} and {@code act}, which is often the defect. */
  private void raiseUnlockScore(int check, int act, double score) {
    for (int i = check + 1; i < act; i++) {
      EventGroup group = groups.get(i);
      if (group.isLocking()
          && group.getFirst().thread.equals(groups.get(check).getFirst().thread)) {
        if (group.isUnlocking()) {
          raiseScore(i, score);
        }
        return;
      }
    }
  }

  private void raiseScore(int line, double score) {
    scores[line] = Math.max(scores[line], score);
  }
}
