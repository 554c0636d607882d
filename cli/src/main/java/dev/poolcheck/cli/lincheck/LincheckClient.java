package dev.poolcheck.cli.lincheck;

import dev.poolcheck.audit.fork.ForkRequest;
import dev.poolcheck.audit.fork.ForkedJvmClient;
import dev.poolcheck.audit.fork.ForkedJvmException;
import dev.poolcheck.audit.results.Diagnosis;
import dev.poolcheck.audit.run.RuleCounts;
import dev.poolcheck.lincheck.ModelCheck;
import dev.poolcheck.lincheck.ModelChecker;
import dev.poolcheck.lincheck.ModelChecks;
import dev.poolcheck.lincheck.Outcome;
import java.io.Serializable;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Runs Lincheck in a dedicated forked JVM, as its instrumentation differs from the explorer's. */
public final class LincheckClient implements AutoCloseable {
  private static final Duration REQUEST_TIMEOUT = Duration.ofMinutes(3);

  private final ForkedJvmClient jvmClient;

  /** The serializable part of a {@link Outcome}. */
  public record Result(boolean violated, long invocationCount, String history)
      implements Serializable {
    /** Lincheck stops at the first failure. */
    public RuleCounts getCounts() {
      return new RuleCounts(invocationCount, invocationCount, violated ? 1 : 0);
    }
  }

  private record CheckRequest(String name, int depth) implements ForkRequest<Result> {
    @Override
    public Result execute() {
      Outcome result = ModelChecker.run(ModelChecks.getByName(name), depth);
      return new Result(result.violated(), result.invocations(), result.history());
    }
  }

  public LincheckClient(Path tempDirectory) {
    List<String> flags = new ArrayList<>(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"));
    flags.addAll(ModelChecker.jvmFlags());
    jvmClient = new ForkedJvmClient(List.of(), flags, tempDirectory);
  }

  public Result runCase(ModelCheck lincheckCase, int depth)
      throws ForkedJvmException, InterruptedException {
    return jvmClient.sendRequest(
        new CheckRequest(lincheckCase.name(), depth), REQUEST_TIMEOUT.multipliedBy(depth));
  }

  public static Diagnosis createDiagnosis(ModelCheck lincheckCase) {
    return new Diagnosis(
        "not-linearizable",
        "No sequential order of these calls gives their results.",
        lincheckCase.name(),
        List.of(),
        List.of(),
        null);
  }

  @Override
  public void close() {
    jvmClient.close();
  }
}
