package dev.poolcheck.flaws;

import dev.poolcheck.patcher.CatalogLayout;
import dev.poolcheck.patcher.FlawIdPrefix;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A thread pool design, of which the catalogue has one repaired and several flawed variants. */
public enum PoolDesign {
  COUNTING(
      FlawIdPrefix.CNT,
      "counting",
      "Counting pool",
      "dev.poolcheck.flaws.published.counting.PublishedCountingSubject"),
  PILL(
      FlawIdPrefix.PILL,
      "pill",
      "Poison-pill pool",
      "dev.poolcheck.flaws.published.pill.PublishedPillSubject"),
  CONTROL_WORD(FlawIdPrefix.CTL, "control-word", "Control-word pool", null);

  private final FlawIdPrefix prefix;
  private final String key;
  private final String title;
  private final @Nullable String publishedSubject;

  PoolDesign(FlawIdPrefix prefix, String key, String title, @Nullable String publishedSubject) {
    this.prefix = prefix;
    this.key = key;
    this.title = title;
    this.publishedSubject = publishedSubject;
  }

  static PoolDesign of(FlawIdPrefix prefix) {
    return Arrays.stream(values())
        .filter(design -> design.prefix == prefix)
        .findFirst()
        .orElseThrow();
  }

  /** Returns the identifier used in file names and anchors, such as {@code control-word}. */
  public String getKey() {
    return key;
  }

  /** Returns the display name. */
  public String getTitle() {
    return title;
  }

  /** Returns the prefix of this design's flaw ids, such as {@code CNT}. */
  public String getIdPrefix() {
    return prefix.name();
  }

  /** Returns the repaired pool's package name. */
  public String getPoolPackage() {
    return prefix.getPoolPackage();
  }

  /** Returns the class name of the repaired pool's Subject. */
  public String getRepairedSubject() {
    return getSubjectInPackage(FlawIdPrefix.SUBJECT_PACKAGE);
  }

  /**
   * Returns the class name of the published pool's Subject; empty where that pool is the JDK's own.
   */
  public Optional<String> getPublishedSubject() {
    return Optional.ofNullable(publishedSubject);
  }

  public Article getArticle() {
    return Article.of(key);
  }

  /** Returns the report's essay on this design, in Markdown. */
  public Optional<String> getEssay() {
    return CatalogResources.findText(CatalogLayout.ESSAYS + "/" + key + ".md");
  }

  String getSubjectInPackage(String packageName) {
    return packageName + "." + prefix.getSubjectName();
  }
}
