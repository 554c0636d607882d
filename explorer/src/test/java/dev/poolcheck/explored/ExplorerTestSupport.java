package dev.poolcheck.explored;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcheck.contract.stage.Stage;
import dev.poolcheck.explorer.Explorer;
import dev.poolcheck.explorer.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Runs small programs under many seeds. This package is instrumented as subject code. */
final class ExplorerTestSupport {
  static final Explorer EXPLORER = Explorer.attach("dev.poolcheck.explored.");
  private static final int SEED_COUNT = 300;

  interface Program {
    Object run(Stage stage) throws Exception;
  }

  interface ThrowingRunnable {
    void run() throws Exception;
  }

  private ExplorerTestSupport() {}

  static Set<String> collectOutcomes(Program program) {
    return collectOutcomes(SEED_COUNT, program);
  }

  /** What the program returned, or how the execution ended if it did not return. */
  static Set<String> collectOutcomes(int seedCount, Program program) {
    Set<String> seen = new TreeSet<>();
    for (int seed = 0; seed < seedCount; seed++) {
      Object[] result = new Object[1];
      Outcome outcome = EXPLORER.run(seed, stage -> result[0] = program.run(stage));
      assertThat(outcome.jvmUsable()).isTrue();
      seen.add(
          switch (outcome.status()) {
            case COMPLETED -> String.valueOf(result[0]);
            case DEADLOCKED -> "deadlock";
            default -> outcome.status() + ": " + outcome.reason();
          });
    }
    return seen;
  }

  static Thread startThread(String name, ThrowingRunnable action) {
    Thread thread =
        new Thread(
            () -> {
              try {
                action.run();
              } catch (Exception e) {
                throw new IllegalStateException(e);
              }
            },
            name);
    thread.start();
    return thread;
  }

  /** Runs each on a thread of its own, named A, B and so on, and joins them. */
  static void runConcurrently(ThrowingRunnable... actions) throws InterruptedException {
    List<Thread> threads = new ArrayList<>();
    for (ThrowingRunnable action : actions) {
      threads.add(startThread(String.valueOf((char) ('A' + threads.size())), action));
    }
    for (Thread thread : threads) {
      thread.join();
    }
  }

  static String getThrownName(ThrowingRunnable action) {
    try {
      action.run();
      return "nothing";
    } catch (Exception e) {
      return e.getClass().getSimpleName();
    }
  }
}
