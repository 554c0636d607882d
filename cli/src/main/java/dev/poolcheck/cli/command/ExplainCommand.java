package dev.poolcheck.cli.command;

import dev.poolcheck.audit.jdk.JdkBug;
import dev.poolcheck.audit.results.ExitCode;
import dev.poolcheck.audit.run.InvalidInputException;
import dev.poolcheck.contract.rules.RuleDocumentation;
import dev.poolcheck.contract.rules.RuleRegistry;
import dev.poolcheck.flaws.Catalog;
import dev.poolcheck.flaws.Flaw;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "explain", description = "Prints the page of a flaw or a rule, or lists them all.")
@SuppressWarnings("NullAway.Init") // picocli injects the spec.
final class ExplainCommand implements Callable<Integer> {
  private static final String FLAW_PAGE =
      """
      ## %s: %s

      %s

      %s

      ### Fix

      %s

      ```diff
      %s
      ```

      To check both: `./poolcheck catalog %1$s`""";

  @Spec private CommandSpec spec;

  @Parameters(
      paramLabel = "ID_OR_RULE",
      arity = "0..1",
      description = "Such as CNT-03 or no-deadlock.")
  private @Nullable String name;

  @Override
  public Integer call() {
    PrintWriter out = spec.commandLine().getOut();
    out.println(name == null ? formatIndex() : formatPage(name).stripTrailing());
    out.flush();
    return ExitCode.CLEAN;
  }

  /** {@code input} is a rule name, a flaw id or a finding's signature. */
  private static String formatPage(String input) {
    String name = input.replaceFirst("(?i)^inherited/", "").replaceFirst("/.*", "");
    return RuleRegistry.findByName(name)
        .map(rule -> RuleDocumentation.of(rule).toMarkdown())
        .or(() -> Catalog.findFlaw(name.strip()).map(ExplainCommand::formatPage))
        .or(() -> JdkBug.findById(name).map(ExplainCommand::formatPage))
        .orElseThrow(
            () ->
                new InvalidInputException(
                    "unknown flaw or rule '"
                        + input
                        + "'; poolcheck explain lists them, and docs/auditing.md the traits"));
  }

  private static String formatPage(Flaw flaw) {
    String reproduction =
        flaw.scenario()
            .map(
                text ->
                    "It violates `%s` in:\n\n```\n%s\n```"
                        .formatted(flaw.rule().orElseThrow(), text.strip()))
            .orElseGet(() -> "It occurs in the component `" + flaw.part().orElseThrow() + "`.");
    return FLAW_PAGE.formatted(
        flaw.id(),
        flaw.title(),
        flaw.explanation().strip(),
        reproduction,
        flaw.fix().strip(),
        flaw.fixDiff().stripTrailing());
  }

  private static String formatPage(JdkBug bug) {
    return "## %s: %s\n\nA bug of the JDK's `%s`, which its subclasses and wrappers inherit.\n\n%s"
        .formatted(bug.getId(), bug.getTitle(), bug.getPoolName(), bug.getExplanation());
  }

  private static String formatIndex() {
    return Stream.concat(
            RuleRegistry.getAllRules().stream()
                .map(rule -> formatRow(rule.getName(), RuleDocumentation.of(rule).summary())),
            Catalog.getFlaws().stream().map(flaw -> formatRow(flaw.id(), flaw.title())))
        .collect(Collectors.joining("\n"));
  }

  private static String formatRow(String name, String sentence) {
    return "%-26s %s".formatted(name, sentence);
  }
}
