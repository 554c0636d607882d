package dev.poolcheck.flaws;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import com.github.difflib.UnifiedDiffUtils;
import com.github.difflib.patch.PatchFailedException;
import dev.poolcheck.Subject;
import dev.poolcheck.contract.load.SubjectSpec;
import dev.poolcheck.contract.rules.Rule;
import dev.poolcheck.contract.rules.RuleRegistry;
import dev.poolcheck.contract.scenario.Scenario;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class CatalogTest {
  static List<Flaw> listFlaws() {
    return Catalog.getFlaws();
  }

  @Test
  void getFlawsListsEveryDirectoryInOrder() throws IOException {
    try (Stream<Path> files = Files.walk(Path.of("catalog"))) {
      assertThat(listFlaws().stream().map(Flaw::id))
          .containsExactlyInAnyOrderElementsOf(
              files
                  .filter(file -> file.endsWith("flaw.patch"))
                  .map(file -> file.getParent().getFileName().toString())
                  .toList());
    }
    assertThat(listFlaws())
        .isSortedAccordingTo(Comparator.comparing(Flaw::design).thenComparing(Flaw::id));
  }

  @Test
  void findFlawIgnoresCase() {
    assertThat(Catalog.findFlaw("pill-05").map(Flaw::id)).contains("PILL-05");
    assertThat(Catalog.findFlaw("PILL-00")).isEmpty();
  }

  @ParameterizedTest
  @EnumSource
  void everyDesignHasArticleEssaySubjectsAndSources(PoolDesign design) {
    assertThat(design.getArticle().title()).containsPattern("\\p{IsHan}");
    assertThat(design.getEssay()).isPresent();
    assertThat(Catalog.getFlaws(design))
        .isNotEmpty()
        .allMatch(flaw -> flaw.id().startsWith(design.getIdPrefix()));
    Stream.concat(Stream.of(design.getRepairedSubject()), design.getPublishedSubject().stream())
        .forEach(
            subject ->
                assertThat(Catalog.getSubjectSources(subject))
                    .containsKey(loadSubject(subject).getClass().getSimpleName() + ".java")
                    .hasSizeGreaterThan(1));
  }

  @Test
  void sourceLookupIsEmptyForUnknownClass() {
    assertThat(Catalog.findSource("java.lang.Thread", "Thread.java")).isEmpty();
    assertThat(Catalog.getSubjectSources("InNoPackage")).isEmpty();
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("listFlaws")
  void everyFlawHasKnownRuleAndValidScenario(Flaw flaw) {
    flaw.rule()
        .ifPresent(
            rule ->
                assertThat(RuleRegistry.getAllRules())
                    .as(flaw.id())
                    .extracting(Rule::getName)
                    .contains(rule));
    flaw.scenario()
        .ifPresent(
            text ->
                assertThatCode(() -> Scenario.parse(text))
                    .as(flaw.id())
                    .doesNotThrowAnyException());
    assertThat(flaw.scenario().isPresent()).isEqualTo(flaw.rule().isPresent());
  }

  /**
   * A Subject that created the repaired pool would mask its flaw. Only the internal package is
   * shared.
   */
  @ParameterizedTest(name = "{index}")
  @MethodSource("listFlaws")
  void flawedSubjectUsesPatchedCopyOfPool(Flaw flaw) {
    assertThat(loadSubject(flaw.getFlawedSubject()).getClass().getPackageName())
        .isEqualTo(flaw.getFlawedPackage());
    assertThat(Catalog.getSubjectSources(flaw.getFlawedSubject()).values())
        .as(flaw.id())
        .isNotEmpty()
        .noneMatch(
            Pattern.compile(Pattern.quote(flaw.design().getPoolPackage()) + "\\.(?!internal\\.)")
                .asPredicate());
  }

  /** The diff library applies hunks only at their line numbers, so this also verifies those. */
  @ParameterizedTest(name = "{index}")
  @MethodSource("listFlaws")
  void fixDiffAppliedToFlawedPoolYieldsBaseOrRepairedPool(Flaw flaw) throws PatchFailedException {
    String fixedSubject = flaw.getBaseSubject().orElse(flaw.getRepairedSubject());
    Map<String, String> files = Catalog.getSubjectSources(flaw.getFlawedSubject());
    files.replaceAll((name, text) -> stripPackageNames(text));
    for (String section : flaw.fixDiff().split("(?m)^--- a/", -1)) {
      if (!section.isEmpty()) {
        List<String> diff = stripPackageNames(section).lines().toList();
        List<String> flawed = new ArrayList<>(files.get(diff.get(0)).lines().toList());
        List<String> fixed = UnifiedDiffUtils.parseUnifiedDiff(diff).applyTo(flawed);
        files.put(diff.get(0), String.join("\n", fixed) + "\n");
      }
    }
    files.values().removeIf(String::isBlank);

    Map<String, String> expected = Catalog.getSubjectSources(fixedSubject);
    expected.replaceAll((name, text) -> stripPackageNames(text));
    assertThat(files).as(flaw.id()).isEqualTo(expected);
  }

  private static String stripPackageNames(String source) {
    return source.replaceAll("dev\\.poolcheck(\\.[a-z0-9]+)+", "");
  }

  private static Subject loadSubject(String className) {
    return SubjectSpec.builtIn(className).loadSubject();
  }
}
