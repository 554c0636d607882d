package dev.poolcheck.explored;

import static dev.poolcheck.explored.ExplorerTestSupport.EXPLORER;
import static dev.poolcheck.explored.ExplorerTestSupport.runConcurrently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcheck.explorer.Trace;
import java.util.List;
import org.junit.jupiter.api.Test;

class TraceSelectionTest {
  /**
   * Returns the thread and location of each selected row. Notes and values contain {@code text}.
   */
  private static List<String> selectRows(long seed, String text) {
    Trace trace =
        EXPLORER.trace(
            seed,
            stage -> {
              SharedState shared = new SharedState();
              ExplorerTestSupport.ThrowingRunnable action =
                  () -> {
                    SharedState local = new SharedState();
                    for (int index = 0; index < 4; index++) {
                      stage.addTraceNote(() -> text);
                      stage.addTraceNote(() -> text);
                      local.log = text;
                      local.plain++;
                      shared.plain++;
                    }
                  };
              runConcurrently(action, action);
            });
    assertThat(trace.full()).hasSizeGreaterThan(50).anyMatch(row -> row.text().contains(text));
    return trace.interleaving().stream().map(row -> row.thread() + " " + row.location()).toList();
  }

  @Test
  void wordingOfNotesAndValuesDoesNotChangeSelection() {
    for (long seed = 0; seed < 5; seed++) {
      List<String> expected = selectRows(seed, "x");
      for (String text :
          List.of("it throws nothing", "it goes on", "leaves ", "$", "long ".repeat(20))) {
        assertThat(selectRows(seed, text)).as("seed=%d, text=%s", seed, text).isEqualTo(expected);
      }
    }
  }
}
