package dev.poolcheck.lincheck;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.poolcheck.flaws.VariantKind;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;

/** The specification accepts the JDK's pool, and detects bugs that need a specific interleaving. */
class LifecycleSpecificationTest {
  /** A subclass, because Lincheck treats {@code submit} on the JDK's own class as one step. */
  static class JdkPool extends ThreadPoolExecutor {
    JdkPool() {
      super(1, 2, 1, MINUTES, new LinkedBlockingQueue<>(), new NoOpWorkerSettings().threads());
    }
  }

  static class EarlyShutdownFlagPool extends JdkPool {
    private volatile boolean reported;

    @Override
    public List<Runnable> shutdownNow() {
      reported = true;
      return super.shutdownNow();
    }

    @Override
    public boolean isShutdown() {
      return reported || super.isShutdown();
    }
  }

  static class ConcurrentSubmitRejectingPool extends JdkPool {
    private volatile boolean busy;

    @Override
    public void execute(Runnable task) {
      if (busy) {
        throw new RejectedExecutionException();
      }
      busy = true;
      try {
        super.execute(task);
      } finally {
        busy = false;
      }
    }
  }

  static class HangingShutdownPool extends JdkPool {
    @Override
    public void shutdown() {
      while (!isShutdown()) {
        LockSupport.park();
      }
    }
  }

  @Test
  void threadPoolExecutorSatisfiesSpecification() {
    Outcome result = runLincheck(JdkPool::new);

    assertThat(result.history()).isEmpty();
    assertThat(result.invocations()).isGreaterThan(100);
  }

  @Test
  void submitAcceptedAfterIsShutdownIsViolation() {
    Outcome result = runLincheck(EarlyShutdownFlagPool::new);

    assertThat(result.violated()).isTrue();
    assertThat(result.history()).contains("isShutdown(): true", "submit(): ACCEPTED");
  }

  @Test
  void contextSwitchInsideSubmitExposesViolation() {
    Outcome result = runLincheck(ConcurrentSubmitRejectingPool::new);

    assertThat(result.violated()).isTrue();
    assertThat(result.history()).contains("submit(): REJECTED", "busy");
  }

  @Test
  void runThrowsWhenPoolHangs() {
    assertThatIllegalStateException()
        .isThrownBy(() -> runLincheck(HangingShutdownPool::new))
        .withMessageContainingAll("could not verify", "hung");
  }

  @Test
  void runThrowsWhenPoolCreationFails() {
    Callable<ExecutorService> failingFactory =
        () -> {
          throw new IllegalArgumentException("no such size");
        };

    assertThatIllegalStateException()
        .isThrownBy(() -> runLincheck(failingFactory))
        .withMessageContaining("no such size");
  }

  private static Outcome runLincheck(Callable<ExecutorService> poolFactory) {
    return ModelChecker.run(
        new ModelCheck(
            LifecycleOperations.SPEC, "test", VariantKind.FLAWED, Optional.empty(), poolFactory),
        1);
  }
}
