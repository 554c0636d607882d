package dev.poolcheck.stress.engine;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

class ParentProcessWatchdogTest {
  static final class WatchedJvmMain {
    public static void main(String[] args) throws InterruptedException {
      ParentProcessWatchdog.startWatchdog();
      System.out.println("started");
      new CountDownLatch(1).await();
    }
  }

  @Test
  void jvmHaltsWhenStandardInputCloses() throws Exception {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    Process process =
        new ProcessBuilder(
                java, "-cp", System.getProperty("java.class.path"), WatchedJvmMain.class.getName())
            .start();
    try {
      assertThat(process.inputReader().readLine()).isEqualTo("started");

      process.getOutputStream().close();

      assertThat(process.waitFor(1, MINUTES)).isTrue();
    } finally {
      process.destroyForcibly();
    }
  }
}
