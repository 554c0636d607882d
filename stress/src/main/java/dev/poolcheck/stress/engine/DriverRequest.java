package dev.poolcheck.stress.engine;

import java.io.Serializable;
import java.time.Instant;
import java.util.List;

/** The tests that {@link JcstressDriverMain} must run before {@code deadline}. */
record DriverRequest(
    List<String> testNames,
    TerminationMode terminationMode,
    Instant deadline,
    List<String> jvmArgs,
    boolean isDeep)
    implements Serializable {
  static final String FILE_NAME = "request.ser";
}
