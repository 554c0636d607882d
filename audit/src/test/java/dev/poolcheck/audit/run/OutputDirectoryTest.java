package dev.poolcheck.audit.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutputDirectoryTest {
  @TempDir Path directory;

  @Test
  void deleteEarlierFilesDeletesOnlyListedFiles() throws IOException {
    try (var first = OutputDirectory.lockDirectory(directory)) {
      first.writeFiles(Map.of("findings/old.json", "old", "findings/kept.json", "kept"));
    }
    Files.writeString(directory.resolve("findings/notes.txt"), "mine");

    try (var second = OutputDirectory.lockDirectory(directory)) {
      second.deleteEarlierFiles("findings/kept.json"::equals);
    }
    assertThat(directory.resolve("findings").toFile().list())
        .containsOnly("notes.txt", "kept.json");

    try (var third = OutputDirectory.lockDirectory(directory)) {
      third.deleteEarlierFiles(name -> false);
    }
    assertThat(directory.resolve("findings").toFile().list()).containsOnly("notes.txt");
  }

  @Test
  void writeFilesRejectsOverwritingForeignFile() throws IOException {
    Path foreignFile = Files.writeString(directory.resolve("REPORT.md"), "mine");

    try (var outputDirectory = OutputDirectory.lockDirectory(directory)) {
      assertThat(outputDirectory.isShared()).isTrue();
      assertThatThrownBy(() -> outputDirectory.writeFiles(Map.of("REPORT.md", "ours")))
          .isInstanceOf(InvalidInputException.class)
          .hasMessageContaining("did not write " + foreignFile);
    }
    assertThat(foreignFile).hasContent("mine");
  }

  @Test
  void fileListEntryOutsideDirectoryIsIgnored() throws IOException {
    Path outside = Files.writeString(directory.resolve("outside.txt"), "mine");
    Path inner = Files.createDirectory(directory.resolve("out"));
    Files.writeString(
        inner.resolve(OutputDirectory.FILE_LIST_NAME), "../outside.txt\n" + outside + "\n");

    try (var outputDirectory = OutputDirectory.lockDirectory(inner)) {
      outputDirectory.deleteEarlierFiles(name -> false);
    }

    assertThat(outside).exists();
  }

  @Test
  void lockDirectoryRejectsConcurrentRun() throws IOException {
    try (var unused = OutputDirectory.lockDirectory(directory)) {
      assertThatThrownBy(() -> OutputDirectory.lockDirectory(directory))
          .hasMessageContaining("another run");
    }
  }

  @Test
  void lockDirectoryRejectsRegularFile() throws IOException {
    Path file = Files.createFile(directory.resolve("file"));

    assertThatThrownBy(() -> OutputDirectory.lockDirectory(file))
        .hasMessageEndingWith("it is a file");
  }
}
