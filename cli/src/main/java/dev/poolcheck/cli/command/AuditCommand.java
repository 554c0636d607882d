package dev.poolcheck.cli.command;

import dev.poolcheck.audit.results.Engine;
import dev.poolcheck.audit.results.Finding;
import dev.poolcheck.audit.results.Recipe;
import dev.poolcheck.audit.results.ResultFiles;
import dev.poolcheck.audit.run.InvalidInputException;
import dev.poolcheck.audit.run.NameLookup;
import dev.poolcheck.audit.run.RunOptions;
import dev.poolcheck.audit.search.Audit;
import dev.poolcheck.audit.search.RegressionTarget;
import dev.poolcheck.audit.search.Scope;
import dev.poolcheck.audit.subject.SubjectSource;
import dev.poolcheck.contract.rules.Rule;
import dev.poolcheck.contract.rules.RuleRegistry;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "audit", description = "Searches an executor for rule violations.")
@SuppressWarnings("NullAway.Init") // picocli injects the spec.
final class AuditCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;
  @Mixin private RunOptionsMixin runOptions = new RunOptionsMixin();

  @Parameters(
      paramLabel = "SUBJECT",
      arity = "0..1",
      description = "A .java file, or the name of a class, that implements dev.poolcheck.Subject.")
  private @Nullable String subject;

  @Option(
      names = "--expr",
      paramLabel = "JAVA",
      description =
          "In place of SUBJECT, an expression that creates the pool. It may use core, max,"
              + " keepAlive, queueCapacity, threads and java.util.concurrent.*.")
  private @Nullable String expression;

  @Option(names = "--dep", paramLabel = "G:A:V", description = "A Maven library. May repeat.")
  private List<String> dependencies = new ArrayList<>();

  @Option(names = "--class-path", paramLabel = "CP", description = "As for java. May repeat.")
  private List<String> classPath = new ArrayList<>();

  @Option(
      names = "--jvm-arg",
      paramLabel = "ARG",
      description = "A flag for the JVMs that run the subject. May repeat.")
  private List<String> jvmArgs = new ArrayList<>();

  @Option(
      names = "--trait",
      paramLabel = "NAME",
      split = ",",
      description = "A deliberate difference from ThreadPoolExecutor. May repeat.")
  private List<String> traits = new ArrayList<>();

  @Option(
      names = "--rule",
      paramLabel = "NAME",
      split = ",",
      description = "Check this rule only. May repeat.")
  private List<String> rules = new ArrayList<>();

  @Option(
      names = "--scenario",
      paramLabel = "FINDING_FILE",
      description = "Search only that finding's scenario, to check a fix.")
  private @Nullable Path findingFile;

  @Option(
      names = "--generated-only",
      description = "Explore only generated scenarios, not the named ones.")
  private boolean generatedOnly;

  @Override
  public Integer call() throws IOException, InterruptedException {
    RunOptions options =
        runOptions.createOptions(
            spec, Audit.DEFAULT_BUDGET, List.of(Engine.EXPLORER, Engine.JCSTRESS));
    try (var console =
        new ConsoleReporter(spec.commandLine(), finding -> !options.getWaivers().waives(finding))) {
      return console.printSummary(
          Audit.run(createRecipe(), createScope(), options, console), options.out());
    }
  }

  private Scope createScope() throws IOException {
    List<Rule> selectedRules =
        rules.stream()
            .map(
                name ->
                    NameLookup.findByName("rule", name, RuleRegistry.getAllRules(), Rule::getName))
            .toList();
    if (findingFile != null && generatedOnly) {
      throw new InvalidInputException("give --scenario or --generated-only, not both");
    }
    RegressionTarget regressionTarget =
        findingFile == null ? null : readRegressionTarget(findingFile);
    if (regressionTarget != null
        && !selectedRules.isEmpty()
        && selectedRules.stream()
            .noneMatch(rule -> rule.getName().equals(regressionTarget.rule()))) {
      throw new InvalidInputException(
          "--rule excludes " + regressionTarget.rule() + ", which the finding is about");
    }
    return new Scope(
        RuleRegistry.getAllRules().stream()
            .filter(rule -> selectedRules.isEmpty() || selectedRules.contains(rule))
            .toList(),
        !generatedOnly,
        regressionTarget);
  }

  private static RegressionTarget readRegressionTarget(Path file) throws IOException {
    Finding saved = ResultFiles.readFinding(file).finding();
    return new RegressionTarget(
        RegressionTarget.parseScenario(saved, file), saved.rule(), saved.engine());
  }

  private Recipe createRecipe() throws IOException {
    if (subject == null && expression != null) {
      return createRecipe(Recipe.Kind.EXPRESSION, expression, null);
    }
    if (subject == null || expression != null) {
      throw new InvalidInputException("give one subject: a .java file, a class name or --expr");
    }
    if (subject.toLowerCase(Locale.ROOT).endsWith(".java")) {
      return createRecipe(Recipe.Kind.FILE, subject, SubjectSource.readText(Path.of(subject)));
    }
    if (!subject.matches("[\\p{javaJavaIdentifierPart}.]+")) {
      throw new InvalidInputException("'" + subject + "' is neither a .java file nor a class name");
    }
    return createRecipe(Recipe.Kind.CLASS, subject, null);
  }

  private Recipe createRecipe(Recipe.Kind kind, String value, @Nullable String source) {
    return new Recipe(kind, value, source, dependencies, classPath, jvmArgs, traits);
  }
}
