package dev.poolcheck.audit.search;

import dev.poolcheck.audit.explore.ExplorerClient;
import dev.poolcheck.audit.explore.RequestResult;
import dev.poolcheck.audit.explore.TrialError;
import dev.poolcheck.audit.fork.ForkedJvmPool;
import dev.poolcheck.audit.results.CheckResult;
import dev.poolcheck.audit.results.Engine;
import dev.poolcheck.audit.results.Finding;
import dev.poolcheck.audit.results.Recipe;
import dev.poolcheck.audit.results.Results;
import dev.poolcheck.audit.results.RunMetadata;
import dev.poolcheck.audit.results.Verdict;
import dev.poolcheck.audit.run.CheckKey;
import dev.poolcheck.audit.run.Deadline;
import dev.poolcheck.audit.run.InvalidInputException;
import dev.poolcheck.audit.run.Listener;
import dev.poolcheck.audit.run.MaskedOutput;
import dev.poolcheck.audit.run.ResultCollector;
import dev.poolcheck.audit.run.RuleCounts;
import dev.poolcheck.audit.run.RunOptions;
import dev.poolcheck.audit.run.TempDirectory;
import dev.poolcheck.audit.subject.ResolvedSubject;
import dev.poolcheck.contract.history.SubjectCapabilities;
import dev.poolcheck.contract.scenario.NamedScenarios;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Audits one subject. This is the library's entry point; the command line adds only parsing. */
public final class Audit {
  public static final Duration DEFAULT_BUDGET = Duration.ofSeconds(90);

  private final AuditContext context;
  private final ResultCollector resultCollector;
  private final FindingStore findings;
  private final TrialErrorCollector errors;

  private Audit(AuditContext context) {
    this.context = context;
    resultCollector = context.resultCollector();
    findings = new FindingStore(resultCollector);
    errors = new TrialErrorCollector(context);
  }

  /**
   * Runs the required suite, searches for the rest of the budget, and leaves the results and
   * reports in the output directory.
   *
   * @throws InvalidInputException if the subject cannot be built or cannot create a pool
   */
  public static Results run(Recipe recipe, Scope scope, RunOptions options, Listener listener)
      throws IOException, InterruptedException {
    return MaskedOutput.runMasked(
        Stream.concat(Stream.of(recipe.value()), recipe.jvmArgs().stream()).toList(),
        listener,
        maskingListener -> prepareAndRun(recipe, scope, options, maskingListener));
  }

  private static Results prepareAndRun(
      Recipe recipe, Scope scope, RunOptions options, Listener listener)
      throws IOException, InterruptedException {
    if (options.allowsInherited() && !options.uses(Engine.EXPLORER)) {
      throw new InvalidInputException(
          "--allow-inherited needs the explorer, as only its trace shows that a bug is the JDK's");
    }
    Deadline end = Deadline.after(options.budget());
    try (var tempDirectory = new TempDirectory()) {
      ResolvedSubject subject = ResolvedSubject.resolveRecipe(recipe, tempDirectory.getPath());
      List<String> flags = ExplorerClient.createJvmFlags(recipe.jvmArgs(), tempDirectory.getPath());
      try (var resultCollector = new ResultCollector(RunMetadata.AUDIT, options, listener);
          var jvmPool = new ForkedJvmPool(flags, tempDirectory.getPath())) {
        RequestResult<SubjectCapabilities> capabilities =
            detectCapabilities(jvmPool, subject, options);
        // The scenario to search again often comes from a file in this very directory.
        resultCollector.beginRun(
            ExplorerClient.removeTempPaths(flags, tempDirectory.getPath()),
            subject.computeHashes(),
            file -> scope.only() != null && file.startsWith("findings/"));
        // Downloads and start-up count for at most a quarter of the budget.
        Deadline earliestEnd = Deadline.after(options.budget().multipliedBy(3).dividedBy(4));
        var budget = new AuditBudget(options, end.max(earliestEnd));
        return new Audit(
                new AuditContext(
                    subject, scope, options, budget, resultCollector, tempDirectory.getPath()))
            .runPhases(jvmPool, capabilities);
      }
    }
  }

  static String describeEscape(String reason) {
    return "the pool escaped the explorer: " + reason;
  }

  /** Every forked JVM does it, which starts them in parallel and warms them up. */
  private static RequestResult<SubjectCapabilities> detectCapabilities(
      ForkedJvmPool jvmPool, ResolvedSubject subject, RunOptions options)
      throws IOException, InterruptedException {
    RequestResult<SubjectCapabilities> capabilities =
        jvmPool
            .callOnEach(
                jvmClient ->
                    new ExplorerClient(jvmClient, subject, options.seed(), Deadline.never())
                        .detectCapabilities())
            .get(0);
    TrialError error = capabilities.getError().orElse(null);
    if (error != null && error.kind() == TrialError.Kind.INVALID_SUBJECT) {
      throw new InvalidInputException(subject.name() + ": " + error.reason());
    }
    return capabilities;
  }

  private Results runPhases(ForkedJvmPool jvmPool, RequestResult<SubjectCapabilities> capabilities)
      throws IOException, InterruptedException {
    boolean usesExplorer = context.options().uses(Engine.EXPLORER);
    Optional<ExplorerPhase> explorer =
        capabilities
            .getValue()
            .filter(unused -> usesExplorer)
            .map(detected -> new ExplorerPhase(context, detected, findings, errors));
    Optional<TrialError> detectionError = capabilities.getError().filter(unused -> usesExplorer);
    PhaseResult explored =
        detectionError.map(this::reportDetectionError).orElse(PhaseResult.NOT_RUN);
    if (explorer.isPresent()) {
      explored = explorer.get().run(jvmPool);
    }
    jvmPool.close(); // jcstress needs the cores.

    Optional<String> escape =
        detectionError
            .filter(error -> error.kind() == TrialError.Kind.UNCONTROLLED)
            .map(TrialError::reason)
            .or(errors::getUncontrolledReason)
            .map(Audit::describeEscape);
    PhaseResult stressed = PhaseResult.NOT_RUN;
    if (context.options().uses(Engine.JCSTRESS)) {
      escape.ifPresent(reason -> resultCollector.printNote("jcstress takes over, as " + reason));
      boolean isSuiteComplete =
          explored.requiredSuite().filter(RunMetadata.SuiteProgress::isComplete).isPresent();
      RegressionTarget recheck = context.scope().only();
      boolean needsRealThreads =
          !usesExplorer
              || (escape.isPresent() && !isSuiteComplete)
              || (recheck != null
                  && recheck.findingEngine() == Engine.JCSTRESS
                  && !context.isRecheckViolated(findings.getFindings()));
      stressed =
          new StressPhase(context, findings, explored.checks(), errors.getUncontrolledScenarios())
              .run(needsRealThreads);
      if (explorer.isPresent() && context.mayPass(findings.getFindings())) {
        explorer.get().shrinkSampledFindings(jvmPool);
      }
    } else {
      escape.ifPresent(
          reason ->
              resultCollector.reportFailure(Engine.EXPLORER, context.subject().name(), reason));
    }
    return finishRun(explored, stressed);
  }

  private PhaseResult reportDetectionError(TrialError error) {
    CheckKey checkKey = context.createCheckKey(Engine.EXPLORER);
    boolean isEscape = error.kind() == TrialError.Kind.UNCONTROLLED;
    if (!isEscape) {
      resultCollector.reportFailure(
          Engine.EXPLORER, checkKey.subject(), "in capability detection, " + error.reason());
    }
    String reason = isEscape ? describeEscape(error.reason()) : error.reason();
    return new PhaseResult(
        context.scope().rules().stream()
            .map(rule -> checkKey.createCheck(rule.getName(), RuleCounts.NONE, reason))
            .toList(),
        Optional.empty());
  }

  private Results finishRun(PhaseResult explored, PhaseResult stressed) throws IOException {
    RunMetadata.SuiteProgress suite =
        stressed
            .requiredSuite()
            .or(explored::requiredSuite)
            .orElse(
                new RunMetadata.SuiteProgress(0, NamedScenarios.getScenariosByName().size(), 0));
    List<CheckResult> checks =
        Stream.concat(explored.checks().stream(), stressed.checks().stream())
            .map(
                check ->
                    check.verdict() == Verdict.HELD && !suite.isComplete()
                        ? check.withVerdict(
                            Verdict.INCONCLUSIVE, "the required suite is incomplete")
                        : check)
            .toList();
    resultCollector.setRequiredSuite(suite);
    resultCollector.addChecks(checks);
    findings.getFindings().stream()
        .filter(Finding::hasProvisionalSignature)
        .forEach(resultCollector::announceFinding);
    RegressionTarget recheck = context.scope().only();
    if (recheck != null) {
      recheck.reportVerdict(context, checks);
    }
    Results results = resultCollector.finishRun(List.of());
    Optional<String> creationFailure = errors.getCreationFailure();
    if (creationFailure.isPresent()) {
      throw new InvalidInputException(
          "%s: %s. For settings that the pool does not offer, throw IllegalArgumentException"
              .formatted(context.subject().name(), creationFailure.get()));
    }
    return results;
  }
}
