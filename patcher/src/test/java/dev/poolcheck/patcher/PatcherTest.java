package dev.poolcheck.patcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PatcherTest {
  private static final String POOL =
      """
      package dev.poolcheck.pool;
      import dev.poolcheck.pool.pill.Other;
      import static dev.poolcheck.pool.Pool.State.RUNNING;
      lock();
      check();
      """;
  private static final String PATCHED = "patched/dev/poolcheck/flaws/";
  private static final String RESOURCES = "classes/" + CatalogLayout.ROOT;

  private Path root;

  @BeforeEach
  void createSourceTree(@TempDir Path temp) throws IOException {
    root = temp.resolve("a path with spaces");
    writeFile("catalog/articles.properties", "");
    writeFile("pool/dev/poolcheck/pool/Pool.java", POOL);
    writeFile("pool/dev/poolcheck/pool/pill/Other.java", "package dev.poolcheck.pool.pill;\n");
    writeFile(
        "flaws/dev/poolcheck/flaws/repaired/WorkerPoolSubject.java",
        "package dev.poolcheck.flaws.repaired;\nimport dev.poolcheck.pool.Pool;\n");
  }

  @Test
  void emptyCatalogWritesOnlyResources() throws IOException {
    runPatcher();

    assertThat(root.resolve("patched")).doesNotExist();
    assertThat(readFile(RESOURCES + "index.txt")).contains("sources/dev/poolcheck/pool/Pool.java");
  }

  @Test
  void patchedCopyRelocatesOnePackageAndItsSubject() throws IOException {
    writeFlaw("CTL-01", "", "-lock();\n+tryLock();");

    runPatcher();

    assertThat(TextFiles.readTree(root.resolve(PATCHED), ""))
        .containsOnlyKeys("ctl01/Pool.java", "ctl01/WorkerPoolSubject.java")
        .containsEntry(
            "ctl01/Pool.java",
            """
            package dev.poolcheck.flaws.ctl01;
            import dev.poolcheck.pool.pill.Other;
            import static dev.poolcheck.flaws.ctl01.Pool.State.RUNNING;
            tryLock();
            check();
            """)
        .containsEntry(
            "ctl01/WorkerPoolSubject.java",
            "package dev.poolcheck.flaws.ctl01;\nimport dev.poolcheck.flaws.ctl01.Pool;\n");
  }

  @Test
  void basesApplyFirstAndFixDiffReversesOnlyOwnPatch() throws IOException {
    writeFlaw("CTL-03", "", "+a();\n+b();\n+c();\n lock();");
    writeFlaw("CTL-02", "base: CTL-03", "-lock();\n+tryLock();");
    writeFlaw("CTL-01", "base: CTL-02", " tryLock();\n-check();");

    runPatcher();

    assertThat(readFile(PATCHED + "ctl01/Pool.java")).endsWith("a();\nb();\nc();\ntryLock();\n");
    assertThat(readFile(RESOURCES + "CTL-01/fix.diff"))
        .isEqualTo(
            """
            --- a/Pool.java
            +++ b/Pool.java
            @@ -5,3 +5,4 @@
             b();
             c();
             tryLock();
            +check();
            """);
  }

  @Test
  void byteOrderMarkAndCrlfAreNormalized() throws IOException {
    writeFlaw("CTL-01", "", "-lock();");
    for (String file : TextFiles.readTree(root, "").keySet()) {
      writeFile(file, "\uFEFF" + readFile(file).replace("\n", "\r\n"));
    }

    runPatcher();

    assertThat(readFile(PATCHED + "ctl01/Pool.java"))
        .startsWith("package")
        .endsWith("RUNNING;\ncheck();\n");
    assertThat(readFile(RESOURCES + "CTL-01/scenario.txt")).isEqualTo("a scenario\n");
  }

  @Test
  void rebuildRewritesOnlyChangedFiles() throws IOException {
    writeFlaw("CTL-01", "", "-lock();");
    runPatcher();
    FileTime epoch = FileTime.fromMillis(0);
    Path subject =
        Files.setLastModifiedTime(root.resolve(PATCHED + "ctl01/WorkerPoolSubject.java"), epoch);
    writeFlaw("CTL-01", "", "-check();");

    runPatcher();

    assertThat(Files.getLastModifiedTime(subject)).isEqualTo(epoch);
    assertThat(readFile(PATCHED + "ctl01/Pool.java")).endsWith("lock();\n");
  }

  @Test
  void rebuildDeletesOutputOfRemovedFlaw() throws IOException {
    writeFlaw("CTL-01", "", "-lock();");
    runPatcher();
    Files.move(root.resolve("catalog/CTL-01"), root.resolve("catalog/CTL-02"));

    runPatcher();

    assertThat(root.resolve(PATCHED + "ctl01")).doesNotExist();
    assertThat(TextFiles.readTree(root.resolve(RESOURCES), "").toString())
        .contains("CTL-02", "ctl02")
        .doesNotContain("CTL-01", "ctl01");
  }

  @Test
  void failureListsEveryInvalidDirectory() throws IOException {
    writeFlaw("CTL-01", "", "-gone();");
    writeFlaw("CTL-02", "base: CTL-01", "-lock();");
    writeFlaw("CTL-03", "base: CTL-03", "-lock();");
    writeFlaw("CTL-04", "base: CTL-99", "-lock();");
    writeFlaw("CTL-05", "colour: red", "-lock();");
    writeFlaw("CTL-06", "", "-lock();");
    Files.delete(root.resolve("catalog/CTL-06/scenario.txt"));
    writeFlaw("CTL-07", "", "-lock();");
    writeFile(
        "catalog/CTL-07/flaw.md", readFile("catalog/CTL-07/flaw.md").replace("rule:", "part:"));
    writeFlaw("CNT-01", "base: CTL-01", "-lock();");
    writeFlaw("CTL-8", "", "-lock();");

    assertThatExceptionOfType(CatalogException.class)
        .isThrownBy(this::runPatcher)
        .withMessageContainingAll(
            "CTL-01: flaw.patch: the hunk @@ -1 of Pool.java no longer applies",
            "CTL-02: its base CTL-01 does not apply",
            "CTL-03: its bases form a cycle",
            "CTL-04: its base CTL-99 is not a valid flaw",
            "CTL-05: flaw.md: unknown key 'colour'",
            "CTL-06: scenario.txt is missing",
            "CTL-07: a flaw with the key 'part' must not have scenario.txt",
            "CNT-01: CountingSubject.java is missing",
            "CTL-8: 'CTL-8' is not a flaw id");
  }

  private void writeFlaw(String id, String frontMatter, String hunk) throws IOException {
    String directory = "catalog/" + id + "/";
    writeFile(
        directory + "flaw.md",
        "---\ntitle: T\nrule: r\nsection: 1\npointed-out: no\n%s\n---\nWhy.\n## Fix\nHow.\n"
            .formatted(frontMatter));
    writeFile(
        directory + "flaw.patch", "--- a/Pool.java\n+++ b/Pool.java\n@@ -1 +1 @@\n" + hunk + "\n");
    writeFile(directory + "scenario.txt", "a scenario\n");
  }

  private void runPatcher() throws IOException {
    Patcher.main(
        Stream.of("catalog", "pool", "flaws", "patched", "classes")
            .map(directory -> root.resolve(directory).toString())
            .toArray(String[]::new));
  }

  private void writeFile(String file, String text) throws IOException {
    Files.createDirectories(root.resolve(file).getParent());
    Files.writeString(root.resolve(file), text);
  }

  private String readFile(String file) throws IOException {
    return Files.readString(root.resolve(file));
  }
}
