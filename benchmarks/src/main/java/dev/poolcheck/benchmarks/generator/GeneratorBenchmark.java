package dev.poolcheck.benchmarks.generator;

import dev.poolcheck.audit.results.Engine;
import dev.poolcheck.audit.results.Finding;
import dev.poolcheck.audit.results.Recipe;
import dev.poolcheck.audit.run.Listener;
import dev.poolcheck.audit.run.RunOptions;
import dev.poolcheck.audit.run.TempDirectory;
import dev.poolcheck.audit.search.Audit;
import dev.poolcheck.audit.search.Scope;
import dev.poolcheck.contract.rules.RuleRegistry;
import dev.poolcheck.flaws.Catalog;
import dev.poolcheck.flaws.Flaw;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;

/**
 * Audits each flawed pool with generated scenarios only, until a finding violates the flaw's rule.
 * The printed time includes the required suite and shrinking, which both precede {@link
 * Listener#found}. If shrinking does not finish, the finding arrives unshrunk at the end of the
 * audit.
 */
public final class GeneratorBenchmark {
  private static final Scope GENERATED_ONLY = new Scope(RuleRegistry.getAllRules(), false, null);
  private static final Duration BUDGET = Duration.ofSeconds(30);

  private GeneratorBenchmark() {}

  public static void main(String[] args) throws IOException {
    long seed = args.length > 0 ? Long.parseLong(args[0]) : 1;
    List<Flaw> flaws = Catalog.getFlaws().stream().filter(flaw -> flaw.rule().isPresent()).toList();
    int foundCount = 0;
    for (Flaw flaw : flaws) {
      long startNanos = System.nanoTime();
      Optional<Finding> finding = auditUntilFound(flaw, seed);
      foundCount += finding.isPresent() ? 1 : 0;
      System.out.printf(
          "%-8s %5.1f s  %s%n",
          flaw.id(),
          (System.nanoTime() - startNanos) / 1e9,
          finding.map(match -> match.diagnosis().signature()).orElse("missed"));
    }
    System.out.printf("found=%d of %d%n", foundCount, flaws.size());
  }

  private static Optional<Finding> auditUntilFound(Flaw flaw, long seed) throws IOException {
    String rule = flaw.rule().orElseThrow();
    var firstMatch = new AtomicReference<Finding>();
    Thread auditThread = Thread.currentThread();
    var listener =
        new Listener() {
          @Override
          public void found(Finding finding, Path file) {
            // An unshrunk finding arrives while the audit writes its results, which needs no
            // interrupt.
            if (finding.violates(rule)
                && firstMatch.compareAndSet(null, finding)
                && !finding.hasProvisionalSignature()) {
              auditThread.interrupt();
            }
          }
        };
    try (var outputDirectory = new TempDirectory()) {
      var options =
          new RunOptions(
              BUDGET, seed, Set.of(Engine.EXPLORER), outputDirectory.getPath(), List.of());
      Audit.run(Recipe.ofClass(flaw.getFlawedSubject()), GENERATED_ONLY, options, listener);
    } catch (InterruptedException expected) {
      // The listener stopped the audit at the first match.
    }
    Thread.interrupted();
    return Optional.ofNullable(firstMatch.get());
  }
}
