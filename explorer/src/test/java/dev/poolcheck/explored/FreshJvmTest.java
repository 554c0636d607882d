package dev.poolcheck.explored;

import static dev.poolcheck.explored.ExplorerTestSupport.EXPLORER;
import static dev.poolcheck.explored.ExplorerTestSupport.collectOutcomes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcheck.explorer.Explorer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FreshJvmTest {
  @TempDir Path mainy;

  @Test
  void seedGivesSameExecutionInFreshAndWarmJvm() throws Exception {
    String other = FreshJvmMain.traceSeed(EXPLORER, 1);
    String here = FreshJvmMain.traceSeed(EXPLORER, 7);
    assertThat(here).contains("COMPLETED", "ForkJoinPool.java:").isNotEqualTo(other);
    assertThat(runFreshJvm("replay", "7")).isEqualTo(here);
  }

  @Test
  void dataRandomnessDependsOnSeed() {
    assertThat(collectOutcomes(20, stage -> FreshJvmMain.drawRandomValues()))
        .hasSize(20)
        .allMatch(it -> it.endsWith(", 2]"));
    assertThat(collectOutcomes(stage -> new Random().nextInt(3))).containsExactly("0", "1", "2");
    assertThat(collectOutcomes(5, stage -> new Random(42).nextInt()))
        .containsExactly("" + new Random(42).nextInt());
  }

  @Test
  void unstoppableThreadMakesJvmUnusable() throws Exception {
    assertThat(runFreshJvm("stuck"))
        .isEqualTo("WATCHDOG false A thread of an earlier execution is still running in this JVM");
  }

  @Test
  void persistentThreadsAreScheduledInEveryExecution() throws Exception {
    assertThat(runFreshJvm("persistent")).isEqualTo("[[true, true, []]]");
  }

  @Test
  void instrumentationFailureGivesEscaped() throws Exception {
    assertThat(runFreshJvm("oversized"))
        .startsWith("ESCAPED: Class Generated could not be instrumented");
  }

  private String runFreshJvm(String... arguments) throws Exception {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(Explorer.jvmArguments(mainy.resolve("with space"), "dev.poolcheck.explored."));
    // The JVM does not verify its own classes unless asked, instrumented or not.
    command.addAll(List.of("-Xverify:all", "-cp", System.getProperty("java.class.path")));
    command.add(FreshJvmMain.class.getName());
    command.addAll(List.of(arguments));
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    return new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
  }
}
