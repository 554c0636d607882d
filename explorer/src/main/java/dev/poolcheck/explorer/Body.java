package dev.poolcheck.explorer;

import dev.poolcheck.contract.stage.Stage;

/** The program of one execution. It runs on a managed thread named {@code main}. */
@FunctionalInterface
public interface Body {
  void run(Stage stage) throws Exception;
}
