package dev.poolcheck.stress.pools;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE_INTERESTING;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.poolcheck.stress.engine.OverlapDetector;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadFactory;
import java.util.stream.Stream;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressMeta;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.ZZ_Result;

/**
 * PILL-19: two pools create threads concurrently with the shared default factory. Each creates
 * many, because the race window is a few nanoseconds. The result is whether a name is duplicated,
 * and whether the actors overlapped.
 */
@Outcome(id = "false, false", expect = ACCEPTABLE, desc = "The actors did not overlap.")
@Outcome(id = "false, true", expect = ACCEPTABLE_INTERESTING, desc = "Every thread name is unique.")
@Outcome(id = "true, .*", expect = FORBIDDEN, desc = "Two threads have the same name.")
public final class Pill19ThreadNames {
  private static final int THREADS_PER_ACTOR = 200;

  private Pill19ThreadNames() {}

  @JCStressTest
  @JCStressMeta(Pill19ThreadNames.class)
  @State
  public static class Flawed {
    private final ThreadFactory factory = new dev.poolcheck.flaws.pill19.NumberedThreadFactory();
    private final OverlapDetector overlap = new OverlapDetector();
    private List<String> firstNames = List.of();
    private List<String> secondNames = List.of();

    @Actor
    public void createFirstPoolThreads() {
      overlap.runFirstActor(() -> firstNames = createThreadNames(factory));
    }

    @Actor
    public void createSecondPoolThreads() {
      overlap.runSecondActor(() -> secondNames = createThreadNames(factory));
    }

    @Arbiter
    public void recordResult(ZZ_Result result) {
      result.r1 = !Collections.disjoint(Set.copyOf(firstNames), secondNames);
      result.r2 = overlap.hasOverlap();
    }
  }

  @JCStressTest
  @JCStressMeta(Pill19ThreadNames.class)
  @State
  public static class Repaired {
    private final ThreadFactory factory = new dev.poolcheck.pool.pill.NumberedThreadFactory();
    private final OverlapDetector overlap = new OverlapDetector();
    private List<String> firstNames = List.of();
    private List<String> secondNames = List.of();

    @Actor
    public void createFirstPoolThreads() {
      overlap.runFirstActor(() -> firstNames = createThreadNames(factory));
    }

    @Actor
    public void createSecondPoolThreads() {
      overlap.runSecondActor(() -> secondNames = createThreadNames(factory));
    }

    @Arbiter
    public void recordResult(ZZ_Result result) {
      result.r1 = !Collections.disjoint(Set.copyOf(firstNames), secondNames);
      result.r2 = overlap.hasOverlap();
    }
  }

  private static List<String> createThreadNames(ThreadFactory factory) {
    return Stream.generate(() -> factory.newThread(() -> {}).getName())
        .limit(THREADS_PER_ACTOR)
        .toList();
  }
}
