package example;

import dev.poolcheck.Settings;
import dev.poolcheck.Subject;
import dev.poolcheck.junit.PoolCheck;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class SerialExecutorTest {
  static class Serial implements Subject {
    @Override
    public Executor create(Settings settings) {
      return new SerialExecutor(settings.threads());
    }
  }

  @TestFactory
  Stream<DynamicTest> rules() throws Exception {
    return PoolCheck.of(Serial.class).rules();
  }

  @Test
  void taskSubmittedDuringWorkerExitRuns() throws Exception {
    PoolCheck.of(Serial.class)
        .budget(Duration.ofSeconds(10))
        .recheck(Path.of("src/test/findings/stranded-task.json"));
  }
}
