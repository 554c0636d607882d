package dev.poolcheck.explored;

import dev.poolcheck.explorer.Explorer;
import dev.poolcheck.explorer.Outcome;
import dev.poolcheck.explorer.Trace;
import java.lang.ref.ReferenceQueue;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/** The main class of a fresh JVM. Its argument names what it does; it prints what it saw. */
final class FreshJvmMain {
  /** Initialized after the explorer is installed, as a subject is. */
  private static final class RandomHolder {
    static final Random SHARED = new Random();
  }

  private FreshJvmMain() {}

  public static void main(String[] arguments) throws Exception {
    // Loaded, synchronized methods and all, before the explorer is installed.
    new SharedState().append("");
    Explorer explorer = Explorer.installed();
    switch (arguments[0]) {
      case "replay" -> System.out.print(traceSeed(explorer, Long.parseLong(arguments[1])));
      case "persistent" -> System.out.print(usePersistentThreads());
      case "stuck" -> runStuckThread(explorer);
      case "oversized" -> {
        Outcome outcome =
            explorer.run(1, stage -> InstrumentationTest.createOversizedRunnable().run());
        System.out.print(outcome.status() + ": " + outcome.reason());
      }
      default -> throw new IllegalArgumentException(arguments[0]);
    }
  }

  /** Returns the trace of a program that uses every source of data randomness. */
  static String traceSeed(Explorer explorer, long seed) {
    SharedState state = new SharedState();
    Trace trace =
        explorer.trace(
            seed,
            stage -> {
              Set<Thread> threads = new HashSet<>();
              for (String name : List.of("a", "b", "c", "d")) {
                threads.add(new Thread(() -> state.append(name + drawRandomValues()), name));
              }
              threads.forEach(Thread::start);
              ExecutorService pool = Executors.newFixedThreadPool(2);
              ForkJoinPool forkJoin = new ForkJoinPool();
              for (int i = 0; i < 3; i++) {
                pool.execute(() -> forkJoin.execute(() -> state.append(drawRandomValues())));
              }
              pool.shutdownNow();
              stage.letTimePass(() -> 0);
            });
    // Not the threads' own names, which count the JVM's pools.
    var shown = List.of(trace.outcome(), trace.interleaving(), trace.full(), trace.endState());
    return (state.log + shown)
        .replaceAll("POOLIDS[^]]*|poolIds[^]]*", "")
        .replaceAll("[^ -~]", "?");
  }

  static String drawRandomValues() {
    return List.of(
            RandomHolder.SHARED.nextInt(1_000),
            ThreadLocalRandom.current().nextInt(1_000),
            (int) (Math.random() * 1_000),
            new Object().hashCode(),
            Thread.currentThread().getId(),
            Runtime.getRuntime().availableProcessors())
        .toString();
  }

  /** Its initializer starts a pool worker, a timer thread and a reference queue thread. */
  private static final class PersistentThreads {
    static final ExecutorService POOL = Executors.newSingleThreadExecutor();
    static volatile long now;

    static {
      ExplorerTestSupport.getThrownName(POOL.submit(Thread::currentThread)::get);
      ExplorerTestSupport.ThrowingRunnable tick =
          () -> {
            while (true) {
              now = System.nanoTime();
              MonitorTest.runSynchronized(POOL, () -> TimeUnit.SECONDS.timedWait(POOL, 1));
            }
          };
      ExplorerTestSupport.startThread("clock", tick);
      ExplorerTestSupport.startThread("reaper", () -> new ReferenceQueue<>().remove());
    }
  }

  private static Set<String> usePersistentThreads() {
    return ExplorerTestSupport.collectOutcomes(
        50,
        stage -> {
          Object token = stage.mark();
          boolean ordered = PersistentThreads.POOL.submit(() -> stage.sees(token)).get();
          long before = PersistentThreads.now;
          Thread.sleep(2_000);
          return List.of(ordered, PersistentThreads.now > before, stage.threads());
        });
  }

  private static void runStuckThread(Explorer explorer) {
    // The JDK's streams are not instrumented, so this loop never calls the scheduler.
    Outcome outcome = explorer.withWatchdog(Duration.ofMillis(400)).run(1, stage -> sumForever());
    System.out.print(outcome.status() + " " + outcome.jvmUsable() + " ");
    try {
      explorer.run(2, stage -> {});
    } catch (IllegalStateException e) {
      System.out.print(e.getMessage());
    }
  }

  private static int sumForever() {
    return IntStream.iterate(1, Math::abs).sum();
  }
}
