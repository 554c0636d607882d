package dev.poolcheck.cli;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaCall.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.type;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.nameMatching;
import static com.tngtech.archunit.core.domain.properties.HasOwner.Predicates.With.owner;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.poolcheck.audit.jdk.JdkBug;
import dev.poolcheck.audit.run.ResultCollector;
import dev.poolcheck.flaws.Catalog;
import dev.poolcheck.flaws.Flaw;
import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * The boundaries between modules. This module depends on all the others, so they are checked here.
 */
class ArchitectureTest {
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.poolcheck");

  private static final DescribedPredicate<JavaClass> POOL = inPackages("dev.poolcheck.pool..");
  private static final DescribedPredicate<JavaClass> CONTRACT =
      inPackages("dev.poolcheck", "dev.poolcheck.contract..");
  private static final DescribedPredicate<JavaClass> PATCHER =
      inPackages("dev.poolcheck.patcher..");
  private static final DescribedPredicate<JavaClass> FLAWS = inPackages("dev.poolcheck.flaws..");
  private static final DescribedPredicate<JavaClass> EXPLORER =
      inPackages("dev.poolcheck.explorer..");
  private static final DescribedPredicate<JavaClass> LINCHECK_TESTS =
      inPackages("dev.poolcheck.lincheck..");
  private static final DescribedPredicate<JavaClass> STRESS_TESTS =
      inPackages("dev.poolcheck.stress.pools..", "dev.poolcheck.stress.queue..");
  private static final DescribedPredicate<JavaClass> STRESS =
      inPackages("dev.poolcheck.stress..").and(not(STRESS_TESTS));
  private static final DescribedPredicate<JavaClass> AUDIT =
      inPackages("dev.poolcheck.audit..", "dev.poolcheck.junit..");
  private static final DescribedPredicate<JavaClass> CLI = inPackages("dev.poolcheck.cli..");

  private static final DescribedPredicate<JavaClass> PLATFORM =
      inPackages("java..", "org.jspecify..", "com.google.errorprone.annotations..");
  private static final DescribedPredicate<JavaClass> LINCHECK =
      inPackages(
          "org.jetbrains.lincheck..", "org.jetbrains.kotlinx.lincheck..", "sun.nio.ch.lincheck..");

  @Test
  void poolDependsOnlyOnJdk() {
    classes().that(POOL).should().onlyDependOnClassesThat(POOL.or(PLATFORM)).check(PRODUCT);
  }

  @Test
  void contractDependsOnNoOtherModule() {
    assertProjectDependencies(CONTRACT, CONTRACT);
  }

  @Test
  void explorerDependsOnlyOnContract() {
    assertProjectDependencies(EXPLORER, CONTRACT);
  }

  @Test
  void explorerRuntimeAndStrategiesDependOnlyOnJdk() {
    // The runtime is loaded from the boot class path, and strategies work without the agent.
    for (String name :
        List.of("dev.poolcheck.explorer.runtime", "dev.poolcheck.explorer.strategy")) {
      DescribedPredicate<JavaClass> own = inPackages(name);
      assertProjectDependencies(own, own);
      noClasses()
          .that(own)
          .should()
          .dependOnClassesThat(inPackages("org.objectweb.asm.."))
          .check(PRODUCT);
    }
  }

  @Test
  void patcherDependsOnNoOtherModule() {
    assertProjectDependencies(PATCHER, PATCHER);
  }

  @Test
  void flawsDependOnNoEngine() {
    assertProjectDependencies(FLAWS, POOL.or(CONTRACT).or(PATCHER));
  }

  @Test
  void lincheckAndStressDependOnNoOtherEngine() {
    assertProjectDependencies(LINCHECK_TESTS, POOL.or(CONTRACT).or(FLAWS));
    assertProjectDependencies(STRESS, CONTRACT);
    assertProjectDependencies(STRESS_TESTS, POOL.or(CONTRACT).or(FLAWS).or(STRESS));
  }

  @Test
  void auditDependsOnNoPoolFlawOrCommand() {
    assertProjectDependencies(AUDIT, CONTRACT.or(EXPLORER).or(STRESS));
    assertOnlyDependent(CLI, inPackages("picocli..", "me.tongfei.."));
  }

  @Test
  void phasesDoNotReadResultCollector() {
    noClasses()
        .that(
            inPackages(
                "dev.poolcheck.audit.search..",
                "dev.poolcheck.audit.canary..",
                "dev.poolcheck.cli.catalog.."))
        .should()
        .callMethodWhere(
            target(owner(type(ResultCollector.class))).and(target(nameMatching("(get|has|is).*"))))
        .check(PRODUCT);
  }

  @Test
  void verdictsDependOnNoReportView() {
    noClasses()
        .that(
            inPackages(
                "dev.poolcheck.audit.results..",
                "dev.poolcheck.audit.search..",
                "dev.poolcheck.audit.dedup..",
                "dev.poolcheck.junit..",
                "dev.poolcheck.cli.catalog..",
                "dev.poolcheck.cli.merge.."))
        .should()
        .dependOnClassesThat(
            inPackages("dev.poolcheck.audit.report.view..", "dev.poolcheck.cli.report.."))
        .check(PRODUCT);
  }

  @Test
  void catalogFlawsInJdkMatchJdkBugs() {
    assertThat(Catalog.getFlaws().stream().filter(Flaw::alsoInJdk))
        .isNotEmpty()
        .allSatisfy(
            flaw -> {
              assertThat(JdkBug.findById(flaw.id()).map(JdkBug::getTitle)).contains(flaw.title());
              assertThat(flaw.cwe()).isEqualTo(JdkBug.CWE_IDS);
            });
  }

  @Test
  void onlyExplorerUsesAsm() {
    assertOnlyDependent(EXPLORER, inPackages("org.objectweb.asm.."));
  }

  @Test
  void onlyStressModulesUseJcstress() {
    assertOnlyDependent(STRESS.or(STRESS_TESTS), inPackages("org.openjdk.jcstress.."));
  }

  @Test
  void onlyLincheckTestsUsesLincheck() {
    assertOnlyDependent(LINCHECK_TESTS, LINCHECK);
  }

  @Test
  void noClassUsesLincheckInternals() {
    // The last two are the argument of Options.addCustomScenario, and its elements.
    DescribedPredicate<JavaClass> api =
        resideInAPackage("org.jetbrains.lincheck.datastructures")
            .or(nameMatching(".*\\.(LincheckAssertionError|ExecutionScenario|Actor)"));

    noClasses().should().dependOnClassesThat(LINCHECK.and(not(api))).check(PRODUCT);
  }

  @Test
  void packagesFormNoCycle() {
    slices().matching("dev.(**)").should().beFreeOfCycles().check(PRODUCT);
  }

  private static void assertProjectDependencies(
      DescribedPredicate<JavaClass> module, DescribedPredicate<JavaClass> allowed) {
    noClasses()
        .that(module)
        .should()
        .dependOnClassesThat(inPackages("dev.poolcheck..").and(not(module.or(allowed))))
        .check(PRODUCT);
  }

  private static void assertOnlyDependent(
      DescribedPredicate<JavaClass> module, DescribedPredicate<JavaClass> library) {
    noClasses().that(not(module)).should().dependOnClassesThat(library).check(PRODUCT);
  }

  private static DescribedPredicate<JavaClass> inPackages(String... packages) {
    return resideInAnyPackage(packages);
  }
}
