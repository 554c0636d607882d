package dev.poolcheck.stress.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcheck.stress.Launch;
import dev.poolcheck.stress.pools.FlawStressTestRunner;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BundledTestListTest {
  /** Runs one bundled test, in a JVM that has a user's list first on its class path. */
  static final class UserProjectMain {
    private UserProjectMain() {}

    public static void main(String[] args) throws InterruptedException {
      Path directory = Path.of(args[0]);
      String test = FlawStressTestRunner.getTestsOfFlaws(List.of("CNT-01")).get(0).name();
      Launch launch = Launch.of(directory, Duration.ofSeconds(1));
      OutcomeCounts counts =
          JCStressProcess.run(List.of(test), TerminationMode.BY_JCSTRESS, launch, directory)
              .get(test);
      System.out.println(
          "failure=" + counts.failure() + " hasSamples=" + (counts.getSampleCount() > 0));
    }
  }

  @Test
  void bundledTestRunsWhenAnotherListPrecedesItOnTheClassPath(@TempDir Path directory)
      throws Exception {
    Path userClasses = directory.resolve("user-classes");
    Files.createFile(Files.createDirectories(userClasses.resolve("META-INF")).resolve("TestList"));

    Process jvm =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                userClasses + File.pathSeparator + System.getProperty("java.class.path"),
                UserProjectMain.class.getName(),
                directory.toString())
            .redirectErrorStream(true)
            .start();

    assertThat(new String(jvm.getInputStream().readAllBytes(), UTF_8))
        .contains("failure=null hasSamples=true");
  }
}
