package dev.poolcheck.audit.fork;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.poolcheck.audit.run.TempDirectory;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ForkedJvmClientTest {
  private static final Duration TIMEOUT = Duration.ofMinutes(2);
  private static final ForkRequest<Long> GET_PID = () -> ProcessHandle.current().pid();

  private TempDirectory tempDirectory;
  private ForkedJvmClient jvmClient;

  @BeforeEach
  void createClient() throws IOException {
    tempDirectory = new TempDirectory();
    jvmClient =
        new ForkedJvmClient(
            List.of(), List.of("-Xmx32m", "-XX:TieredStopAtLevel=1"), tempDirectory.getPath());
  }

  @AfterEach
  void closeClient() {
    jvmClient.close();
    tempDirectory.close();
  }

  @Test
  void jvmIsReusedAfterRequestMisusesStandardStreams() throws Exception {
    long pid = jvmClient.sendRequest(GET_PID, TIMEOUT);
    ForkRequest<Integer> misuseStreams =
        () -> {
          new FileOutputStream(FileDescriptor.out).write(new byte[4 << 20]);
          System.out.close();
          Thread.currentThread().interrupt();
          return System.in.read();
        };

    assertThat(jvmClient.sendRequest(misuseStreams, TIMEOUT)).isEqualTo(-1);
    assertThat(jvmClient.sendRequest(GET_PID, TIMEOUT)).isEqualTo(pid);
  }

  @Test
  void exitWithCodeZeroFailsRequest() throws Exception {
    ForkRequest<Long> exitWithZero =
        () -> {
          System.out.println("final output");
          System.exit(0);
          return 0L;
        };

    assertFailsAndReplacesJvm(exitWithZero, TIMEOUT, "exited with code 0", "final output");
  }

  @Test
  void outputAboveLimitKillsJvm() throws Exception {
    ForkRequest<Long> printForever =
        () -> {
          while (true) {
            System.out.print("noise ".repeat(10_000));
          }
        };

    assertFailsAndReplacesJvm(printForever, TIMEOUT, "printed over 64 MiB", "noise");
  }

  @Test
  void timeoutKillsJvm() throws Exception {
    assertFailsAndReplacesJvm(
        () -> new CountDownLatch(1).await(1, TimeUnit.DAYS),
        Duration.ofMillis(200),
        "did not respond");
  }

  @Test
  void outOfMemoryErrorFailsRequest() throws Exception {
    ForkRequest<Integer> exhaustHeap =
        () -> {
          List<long[]> arrays = new ArrayList<>();
          while (arrays.add(new long[1 << 20])) {}
          return arrays.size();
        };

    assertFailsAndReplacesJvm(exhaustHeap, TIMEOUT, "OutOfMemoryError");
  }

  @Test
  void exceptionInRequestIsReportedWithItsMessage() throws Exception {
    assertFailsAndReplacesJvm(
        () -> Integer.parseInt("ten"), TIMEOUT, "NumberFormatException", "ten");
  }

  @Test
  void unusableJvmRespondsAndIsReplaced() throws Exception {
    ForkRequest<Long> markUnusable =
        () -> {
          ForkedJvmMain.markUnusable();
          return GET_PID.execute();
        };

    assertThat(jvmClient.sendRequest(markUnusable, TIMEOUT))
        .isNotEqualTo(jvmClient.sendRequest(GET_PID, TIMEOUT));
  }

  @Test
  void rejectedJvmFlagIsNamedInException() {
    try (var misconfiguredClient =
        new ForkedJvmClient(List.of(), List.of("-XX:+NoSuchFlag"), tempDirectory.getPath())) {
      assertThatThrownBy(() -> misconfiguredClient.sendRequest(GET_PID, TIMEOUT))
          .hasMessageContaining("NoSuchFlag");
    }
  }

  @Test
  void blockedJvmExitsWhenItsParentIsKilled() throws Exception {
    // The forked JVM forks another, which blocks in a request.
    String nestedDirectory =
        Files.createDirectory(tempDirectory.getPath().resolve("nested")).toString();
    ForkRequest<Long> startBlockedJvm =
        () -> {
          var nestedClient = new ForkedJvmClient(List.of(), List.of(), Path.of(nestedDirectory));
          long pid = nestedClient.sendRequest(GET_PID, TIMEOUT);
          ForkRequest<Boolean> blockForever = () -> new CountDownLatch(1).await(1, TimeUnit.DAYS);
          new Thread(
                  new FutureTask<>(
                      () -> nestedClient.sendRequest(blockForever, Duration.ofDays(1))))
              .start();
          return pid;
        };
    ProcessHandle nestedJvm =
        ProcessHandle.of(jvmClient.sendRequest(startBlockedJvm, TIMEOUT)).orElseThrow();

    ProcessHandle.of(jvmClient.sendRequest(GET_PID, TIMEOUT)).orElseThrow().destroyForcibly();

    assertThat(nestedJvm.onExit()).succeedsWithin(TIMEOUT);
  }

  @Test
  void parseCpuListExpandsRanges() {
    assertThat(CpuAffinity.parseCpuList("\t0-2,8,10-11\n")).containsExactly(0, 1, 2, 8, 10, 11);
  }

  private void assertFailsAndReplacesJvm(
      ForkRequest<?> request, Duration timeout, String... expectedTexts) throws Exception {
    long originalPid = jvmClient.sendRequest(GET_PID, TIMEOUT);

    assertThatThrownBy(() -> jvmClient.sendRequest(request, timeout))
        .isInstanceOf(ForkedJvmException.class)
        .hasMessageContainingAll(expectedTexts);

    assertThat(ProcessHandle.of(originalPid)).isEmpty();
    assertThat(jvmClient.sendRequest(GET_PID, TIMEOUT)).isNotEqualTo(originalPid);
  }
}
