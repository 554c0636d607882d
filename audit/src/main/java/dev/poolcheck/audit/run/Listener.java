package dev.poolcheck.audit.run;

import dev.poolcheck.audit.results.Finding;
import java.nio.file.Path;

/** Receives the events of a run. Calls come from several threads, but never concurrently. */
public interface Listener {
  /** Ignores every event. */
  Listener NONE = new Listener() {};

  /** Called when {@code phase} has completed {@code done} of {@code total} phase-specific units. */
  default void progress(String phase, long done, long total) {}

  /** Called after {@code finding} has been saved to {@code file}. */
  default void found(Finding finding, Path file) {}

  default void note(String line) {}
}
