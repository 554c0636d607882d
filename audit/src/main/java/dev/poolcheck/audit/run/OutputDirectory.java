package dev.poolcheck.audit.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.poolcheck.audit.results.AtomicFile;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A run's exclusive access to the {@code --out} directory. The file {@value #FILE_LIST_NAME} lists
 * the files that poolcheck wrote, and only those are ever replaced or deleted. A name is listed
 * before its file is written. A file lock on the list excludes other runs until {@link #close}. Not
 * thread-safe.
 */
final class OutputDirectory implements AutoCloseable {
  static final String FILE_LIST_NAME = ".poolcheck-files";

  private final Path directory;
  // An interrupt would close a FileChannel, and so release the lock.
  private final RandomAccessFile fileList;
  private final Set<String> ownedFiles = new HashSet<>();
  private final Set<String> keptFiles = new HashSet<>();
  private final Map<String, String> writtenTexts = new HashMap<>();

  private OutputDirectory(Path directory, RandomAccessFile listFile) {
    this.directory = directory;
    this.fileList = listFile;
  }

  static OutputDirectory lockDirectory(Path directory) throws IOException {
    RandomAccessFile listFile;
    try {
      Files.createDirectories(directory);
      if (Files.isSymbolicLink(directory.resolve(FILE_LIST_NAME))) {
        throw new IOException(FILE_LIST_NAME + " is a link");
      }
      listFile = new RandomAccessFile(directory.resolve(FILE_LIST_NAME).toFile(), "rw");
    } catch (IOException e) {
      String cause = Files.isRegularFile(directory) ? "it is a file" : e.toString();
      throw new InvalidInputException("cannot write to --out " + directory + ": " + cause);
    }
    var outputDirectory = new OutputDirectory(directory, listFile);
    try {
      outputDirectory.lockFileList();
      outputDirectory.readFileList();
      return outputDirectory;
    } catch (IOException | RuntimeException e) {
      listFile.close();
      throw e;
    }
  }

  /** Deletes the files of earlier runs, except those whose name matches {@code isRetained}. */
  void deleteEarlierFiles(Predicate<String> isRetained) throws IOException {
    Set<String> listedFiles = Set.copyOf(ownedFiles);
    ownedFiles.clear();
    fileList.setLength(0);
    for (String name : listedFiles) {
      if (isRetained.test(name)) {
        addToFileList(name);
        keptFiles.add(name);
      } else if (Files.isRegularFile(directory.resolve(name), NOFOLLOW_LINKS)) {
        Files.delete(directory.resolve(name));
      }
    }
  }

  /** Returns true if the directory's top level has a file that poolcheck did not write. */
  boolean isShared() throws IOException {
    try (Stream<Path> entries = Files.list(directory)) {
      return entries
          .map(entry -> String.valueOf(entry.getFileName()))
          .filter(name -> !name.equals(FILE_LIST_NAME) && !ownedFiles.contains(name))
          .anyMatch(name -> !Files.isDirectory(directory.resolve(name)));
    }
  }

  void checkNoForeignFiles(Collection<String> names) {
    for (String name : names) {
      if (!ownedFiles.contains(name) && Files.exists(directory.resolve(name), NOFOLLOW_LINKS)) {
        throw new InvalidInputException(
            "poolcheck did not write "
                + directory.resolve(name)
                + "; move it or choose another --out");
      }
    }
  }

  /** Writes {@code files}, which maps relative paths to content, in iteration order. */
  void writeFiles(Map<String, String> files) throws IOException {
    for (Map.Entry<String, String> file : files.entrySet()) {
      if (!file.getValue().equals(writtenTexts.put(file.getKey(), file.getValue()))) {
        checkNoForeignFiles(List.of(file.getKey()));
        try {
          addToFileList(file.getKey());
          AtomicFile.writeAtomically(directory.resolve(file.getKey()), file.getValue());
        } catch (IOException e) {
          throw new IOException("cannot write " + directory.resolve(file.getKey()) + ": " + e, e);
        }
      }
    }
  }

  /**
   * Deletes the file {@code name} if this run wrote it, unless it was retained from an earlier run.
   */
  void deleteFile(String name) throws IOException {
    if (!keptFiles.contains(name) && writtenTexts.remove(name) != null) {
      Files.deleteIfExists(directory.resolve(name));
    }
  }

  @Override
  public void close() throws IOException {
    fileList.close();
  }

  private void addToFileList(String name) throws IOException {
    if (ownedFiles.add(name)) {
      fileList.write((name + "\n").getBytes(UTF_8));
    }
  }

  private void lockFileList() throws IOException {
    try {
      if (fileList.getChannel().tryLock() != null) {
        return;
      }
    } catch (OverlappingFileLockException e) {
      // The other run is in this JVM.
    }
    throw new InvalidInputException(
        "another run is writing to " + directory + "; choose another --out");
  }

  private void readFileList() throws IOException {
    for (String name; (name = fileList.readLine()) != null; ) {
      // The list may come from a downloaded directory, so paths outside it are ignored.
      if (name.matches("(\\w[\\w.-]*/)*\\w[\\w.-]*")) {
        ownedFiles.add(name);
      }
    }
  }
}
