package dev.poolcheck.stress;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/**
 * The options of one jcstress launch.
 *
 * @param tempDirectory the only directory written to; each launch creates a subdirectory in it
 * @param budget the duration of the whole launch, including about two seconds of JVM startup
 * @param jvmArgs the arguments of the forked JVMs that run the subjects
 * @param isDeep whether to divide {@code budget} among jcstress's compiler and flag variants
 */
public record Launch(Path tempDirectory, Duration budget, List<String> jvmArgs, boolean isDeep) {
  public Launch {
    if (budget.isNegative() || budget.isZero()) {
      throw new IllegalArgumentException("budget must be positive: budget=" + budget);
    }
    jvmArgs = List.copyOf(jvmArgs);
  }

  /** Returns a launch with the default JVM flags. */
  public static Launch of(Path tempDirectory, Duration budget) {
    return new Launch(tempDirectory, budget, List.of(), false);
  }
}
