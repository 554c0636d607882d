package dev.poolcheck.explorer.runtime;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.util.Arrays;

/**
 * One instrumented instruction. Hooks receive its id, which differs between JVMs.
 *
 * @param field distinguishes the fields of one object, or is {@link #ANY_FIELD}
 * @param type the first character of the descriptor of the value read, written or returned
 */
public record CodeLocation(
    Kind kind, String file, int line, OperationName name, int field, boolean writes, char type) {
  public static final int ANY_FIELD = -1;

  /** The id for a step that has no instrumented instruction. */
  static final int NONE = 0;

  /** The id for a monitor that the runtime enters without a scheduling point. */
  static final int UNSCHEDULED_MONITOR = 1;

  private static volatile CodeLocation[] locations = {
    new CodeLocation(Kind.OTHER, "", 0, OperationName.NONE, ANY_FIELD, true, 'V'),
    new CodeLocation(Kind.UNSCHEDULED, "", 0, OperationName.NONE, ANY_FIELD, true, 'V')
  };

  @GuardedBy("CodeLocation.class")
  private static int locationCount = locations.length;

  /** What the instruction does, where that changes how it is scheduled or shown. */
  public enum Kind {
    FIELD,
    /** A call whose receiver may turn out to be a collection that is not instrumented. */
    COLLECTION_CALL,
    /** Takes a lock, and waits if it is held. */
    ACQUIRE,
    /** Unlocks or signals. A context switch before it can affect only a {@code tryLock}. */
    RELEASE,
    /** No scheduling point unless it blocks, because the JDK also runs it to fill caches. */
    UNSCHEDULED,
    OTHER
  }

  /** Adds this location to the table and returns its id. */
  public int register() {
    synchronized (CodeLocation.class) {
      CodeLocation[] table =
          locationCount < locations.length
              ? locations
              : Arrays.copyOf(locations, 2 * locationCount);
      table[locationCount] = this;
      locations = table;
      return locationCount++;
    }
  }

  static CodeLocation getById(int id) {
    return locations[id];
  }
}
