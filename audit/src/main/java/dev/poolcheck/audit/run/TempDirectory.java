package dev.poolcheck.audit.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * One run's private temp directory. It is deleted when the run ends or is interrupted, or by a
 * later run if the process was killed.
 *
 * <p>The owner locks the directory's lock file, then writes the directory's name into it, and holds
 * the lock until it closes. The operating system releases the lock of a killed process. So a
 * directory is stale if its lock can be acquired and the file contains its name; one that is still
 * being created, a renamed copy and another program's directory all fail that test. A process never
 * opens the lock file of one of its own directories, because closing any descriptor of a file
 * releases the process's POSIX lock on it.
 */
public final class TempDirectory implements AutoCloseable {
  static final String LOCK_FILE = ".poolcheck-lock";

  private static final String PREFIX = "poolcheck-";

  /** Equal in every class loader. It includes the start time, as containers reuse process ids. */
  private static final String PROCESS_PREFIX =
      "%s%x-"
          .formatted(
              PREFIX,
              Objects.hash(
                  ProcessHandle.current().pid(), ProcessHandle.current().info().startInstant()));

  private final Path path;
  // An interrupt would close a FileChannel, and so release the lock.
  private final RandomAccessFile lockFile;
  private final Thread shutdownHook;

  public TempDirectory() throws IOException {
    this(Path.of(System.getProperty("java.io.tmpdir")));
  }

  TempDirectory(Path parent) throws IOException {
    path = Files.createTempDirectory(parent, PROCESS_PREFIX);
    lockFile = new RandomAccessFile(path.resolve(LOCK_FILE).toFile(), "rw");
    shutdownHook = new Thread(this::deleteOwnDirectory);
    Runtime.getRuntime().addShutdownHook(shutdownHook);
    // Blocks only while another run inspects the still empty file.
    lockFile.getChannel().lock();
    lockFile.write(encodeName(path));
    deleteStaleSiblings(parent, path);
  }

  public Path getPath() {
    return path;
  }

  @Override
  public void close() {
    Runtime.getRuntime().removeShutdownHook(shutdownHook);
    deleteOwnDirectory();
  }

  private void deleteOwnDirectory() {
    try {
      lockFile.close();
      deleteDirectory(path);
    } catch (IOException | UncheckedIOException e) {
      // A finished run does not fail for this. The next run retries.
    }
  }

  /** Synchronized, as two threads of one JVM cannot both attempt to lock a file. */
  private static synchronized void deleteStaleSiblings(Path parent, Path ownDirectory) {
    try (DirectoryStream<Path> siblings = Files.newDirectoryStream(parent, PREFIX + "*")) {
      for (Path sibling : siblings) {
        try {
          if (isStale(sibling, ownDirectory)) {
            deleteDirectory(sibling);
          }
        } catch (IOException | UncheckedIOException e) {
          // It has no lock file, or another run is deleting it.
        }
      }
    } catch (IOException | DirectoryIteratorException e) {
      // A temp directory can be writable without being listable.
    }
  }

  private static boolean isStale(Path directory, Path ownDirectory) throws IOException {
    if (String.valueOf(directory.getFileName()).startsWith(PROCESS_PREFIX)
        || !Files.isDirectory(directory, NOFOLLOW_LINKS)
        || !Files.getOwner(directory, NOFOLLOW_LINKS).equals(Files.getOwner(ownDirectory))) {
      return false;
    }
    try (var channel =
        FileChannel.open(directory.resolve(LOCK_FILE), READ, WRITE, NOFOLLOW_LINKS)) {
      byte[] expected = encodeName(directory);
      return channel.tryLock() != null
          && channel.size() == expected.length
          && Arrays.equals(Channels.newInputStream(channel).readAllBytes(), expected);
    }
  }

  /** Deletes the lock file last, so that a partly deleted directory is still recognized. */
  private static void deleteDirectory(Path directory) throws IOException {
    Path lockPath = directory.resolve(LOCK_FILE);
    try (Stream<Path> files = Files.walk(directory)) {
      files
          .filter(file -> !file.equals(directory) && !file.equals(lockPath))
          .sorted(Comparator.reverseOrder())
          .map(Path::toFile)
          .forEach(File::delete);
    }
    Files.deleteIfExists(lockPath);
    Files.delete(directory);
  }

  private static byte[] encodeName(Path directory) {
    return String.valueOf(directory.getFileName()).getBytes(UTF_8);
  }
}
