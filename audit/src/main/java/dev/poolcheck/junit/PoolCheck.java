package dev.poolcheck.junit;

import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.poolcheck.Subject;
import dev.poolcheck.audit.results.Baseline;
import dev.poolcheck.audit.results.Engine;
import dev.poolcheck.audit.results.Finding;
import dev.poolcheck.audit.results.Recipe;
import dev.poolcheck.audit.results.ResultFiles;
import dev.poolcheck.audit.results.RunMetadata;
import dev.poolcheck.audit.results.Waivers;
import dev.poolcheck.audit.run.Listener;
import dev.poolcheck.audit.run.NameLookup;
import dev.poolcheck.audit.run.RunOptions;
import dev.poolcheck.audit.search.Audit;
import dev.poolcheck.audit.search.RegressionTarget;
import dev.poolcheck.audit.search.Scope;
import dev.poolcheck.contract.rules.Rule;
import dev.poolcheck.contract.rules.RuleRegistry;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.DynamicTest;

/**
 * Audits a subject from a JUnit Jupiter test.
 *
 * <pre>
 * &#64;TestFactory
 * Stream&lt;DynamicTest&gt; rules() throws Exception {
 *   return PoolCheck.of(MySubject.class).rules();
 * }
 * </pre>
 *
 * <p>The subject runs in forked JVMs, so the test's JVM needs no flags. Each option changes this
 * object and returns it.
 */
public final class PoolCheck {
  /** Serializes audits: each uses every core, so concurrent ones would each run fewer trials. */
  private static final Object AUDIT_LOCK = new Object();

  private final String subject;
  private final List<String> jvmArgs = new ArrayList<>();
  private Duration budget = Duration.ofSeconds(20);
  private long seed = 1;
  private Path outputDirectory;
  private @Nullable Path baseline;
  private boolean allowsInherited;

  private PoolCheck(Class<? extends Subject> subject) {
    this.subject = subject.getName();
    outputDirectory = Path.of("target", "poolcheck", this.subject.replace('$', '.'));
  }

  /**
   * Returns a check of {@code subject}, which needs a no-argument constructor and need not be
   * public.
   */
  public static PoolCheck of(Class<? extends Subject> subject) {
    return new PoolCheck(subject);
  }

  /** Sets the time budget: 20 s by default. The property {@code poolcheck.budget} overrides it. */
  public PoolCheck budget(Duration budget) {
    if (budget.toSeconds() < 1) {
      throw new IllegalArgumentException("budget must be at least 1 second: budget=" + budget);
    }
    this.budget = budget;
    return this;
  }

  /**
   * Sets the seed of the scenarios and schedules: 1 by default. The property {@code poolcheck.seed}
   * overrides it.
   */
  public PoolCheck seed(long seed) {
    this.seed = seed;
    return this;
  }

  /** Adds a flag for the JVMs that run the subject. They inherit none from the test's. */
  public PoolCheck jvmArg(String flag) {
    jvmArgs.add(flag);
    return this;
  }

  /** Sets the output directory: {@code target/poolcheck/SUBJECT_CLASS} by default. */
  public PoolCheck out(Path directory) {
    outputDirectory = directory;
    return this;
  }

  /** Sets the baseline file. A rule that only its findings violate is skipped, not failed. */
  public PoolCheck baseline(Path file) {
    baseline = file;
    return this;
  }

  /** Skips, and does not fail, a rule that only a flaw inherited from the JDK violates. */
  public PoolCheck allowInherited() {
    allowsInherited = true;
    return this;
  }

  /**
   * Runs one audit, and returns a test for each rule. A test passes only if trials reached the
   * rule's precondition, none violated the rule, and no engine failed.
   */
  public Stream<DynamicTest> rules() throws IOException, InterruptedException {
    List<String> flags = new ArrayList<>();
    if (baseline != null) {
      flags.add("--baseline=" + baseline);
    }
    if (allowsInherited) {
      flags.add("--allow-inherited");
    }
    var waivers =
        new Waivers(baseline == null ? Baseline.NONE : Baseline.read(baseline), allowsInherited);
    RuleAssertions assertions = runAudit(Scope.ALL, waivers, outputDirectory, flags);
    return RuleRegistry.getAllRules().stream()
        .map(rule -> dynamicTest(rule.getName(), () -> assertions.assertHeld(rule.getName())));
  }

  /**
   * A regression test: searches a saved finding's scenario again, on this subject, and fails if the
   * finding's rule is violated, regardless of the baseline. Only the file's scenario is run, never
   * its code.
   */
  public void recheck(Path findingFile) throws IOException, InterruptedException {
    Finding saved = ResultFiles.readFinding(findingFile).finding();
    Rule rule =
        NameLookup.findByName("rule", saved.rule(), RuleRegistry.getAllRules(), Rule::getName);
    var regressionTarget =
        new RegressionTarget(
            RegressionTarget.parseScenario(saved, findingFile), rule.getName(), saved.engine());
    Path directory = outputDirectory.resolve("recheck-" + findingFile.getFileName());
    List<String> flags = List.of("--scenario=" + findingFile, "--rule=" + rule.getName());
    runAudit(
            new Scope(List.of(rule), false, regressionTarget),
            new Waivers(Baseline.NONE, false),
            directory,
            flags)
        .assertHeld(rule.getName());
  }

  /** {@code flags} are the command-line equivalent of {@code scope} and {@code waivers}. */
  private RuleAssertions runAudit(Scope scope, Waivers waivers, Path directory, List<String> flags)
      throws IOException, InterruptedException {
    SearchOptions searchOptions =
        new SearchOptions(budget, seed).applyOverrides(System.getProperties());
    List<String> classPath = TestClassPath.getEntries();
    var recipe =
        new Recipe(Recipe.Kind.CLASS, subject, null, List.of(), classPath, jvmArgs, List.of());
    var options =
        new RunOptions(
            searchOptions.budget(),
            searchOptions.seed(),
            Set.of(Engine.EXPLORER, Engine.JCSTRESS),
            directory,
            createCommandLine(recipe, searchOptions, flags),
            RunMetadata.Shard.WHOLE,
            waivers.baseline(),
            waivers.allowsInherited());
    synchronized (AUDIT_LOCK) {
      return new RuleAssertions(Audit.run(recipe, scope, options, Listener.NONE), directory);
    }
  }

  /** Returns the arguments that the reports print for repeating the audit. */
  private static List<String> createCommandLine(
      Recipe recipe, SearchOptions searchOptions, List<String> flags) {
    List<String> arguments = new ArrayList<>(List.of(recipe.value()));
    arguments.addAll(flags);
    arguments.add("--budget=" + searchOptions.budget().toSeconds() + "s");
    arguments.add("--seed=" + searchOptions.seed());
    recipe.jvmArgs().forEach(flag -> arguments.add("--jvm-arg=" + flag));
    arguments.add("--class-path=" + String.join(File.pathSeparator, recipe.classPath()));
    return arguments;
  }
}
