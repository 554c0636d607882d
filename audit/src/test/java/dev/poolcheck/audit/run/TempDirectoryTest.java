package dev.poolcheck.audit.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class TempDirectoryTest {
  @TempDir Path parent;

  /** Prints the path of its temp directory, and keeps it until standard input ends. */
  static final class OwnerMain {
    private OwnerMain() {}

    public static void main(String[] args) throws IOException {
      try (var tempDirectory = new TempDirectory(Path.of(args[0]))) {
        // A second run in one process must not release the lock of the first.
        new TempDirectory(Path.of(args[0])).close();
        Files.createFile(Files.createDirectory(tempDirectory.getPath().resolve("a")).resolve("b"));
        System.out.println(tempDirectory.getPath());
        System.in.readAllBytes();
      }
    }
  }

  @Test
  void directoryOfAnotherProcessIsDeletedOnlyAfterItIsKilled() throws Exception {
    Process owner =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                OwnerMain.class.getName(),
                parent.toString())
            .start();
    Path directory;
    try {
      directory = Path.of(owner.inputReader().readLine());

      new TempDirectory(parent).close();

      assertThat(directory.resolve("a/b")).exists();
    } finally {
      // Process.destroyForcibly would also close standard input, and so allow a normal exit.
      owner.toHandle().destroyForcibly();
      owner.waitFor();
    }
    assertThat(directory).exists();

    new TempDirectory(parent).close();

    assertThat(parent).isEmptyDirectory();
  }

  @Test
  void directoriesWithoutAMatchingLockFileAreKept() throws IOException {
    Path unmarked = Files.createDirectory(parent.resolve("poolcheck-out"));
    Path starting = createDirectoryWithLockFile("poolcheck-1-1", "");
    Path renamed = createDirectoryWithLockFile("poolcheck-1-2", "poolcheck-1-3");

    new TempDirectory(parent).close();

    assertThat(List.of(unmarked, starting, renamed)).allMatch(Files::isDirectory);
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void symbolicLinksAreNotFollowed() throws IOException {
    Path target = createDirectoryWithLockFile("target", "poolcheck-1-1");
    Path link = Files.createSymbolicLink(parent.resolve("poolcheck-1-1"), target);
    Path stale = createDirectoryWithLockFile("poolcheck-1-2", "poolcheck-1-2");
    Files.createSymbolicLink(stale.resolve("link"), target);

    new TempDirectory(parent).close();

    assertThat(stale).doesNotExist();
    assertThat(link.resolve(TempDirectory.LOCK_FILE)).exists();
  }

  private Path createDirectoryWithLockFile(String name, String content) throws IOException {
    Path directory = Files.createDirectory(parent.resolve(name));
    Files.writeString(directory.resolve(TempDirectory.LOCK_FILE), content);
    return directory;
  }
}
