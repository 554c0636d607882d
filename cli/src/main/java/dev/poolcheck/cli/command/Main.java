package dev.poolcheck.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.poolcheck.audit.report.text.ControlCharacterEscaper;
import dev.poolcheck.audit.results.CredentialMasker;
import dev.poolcheck.audit.results.ExitCode;
import dev.poolcheck.audit.results.InvalidFileException;
import dev.poolcheck.audit.run.EnvironmentDetector;
import dev.poolcheck.audit.run.InvalidInputException;
import dev.poolcheck.explorer.UnsupportedJdkException;
import java.io.IOException;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.InvalidPathException;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.HelpCommand;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code poolcheck} command. */
@Command(
    name = "poolcheck",
    description =
        "Finds the rule that a thread pool violates, and the interleaving that causes it.",
    mixinStandardHelpOptions = true,
    scope = ScopeType.INHERIT,
    versionProvider = Main.VersionProvider.class,
    exitCodeListHeading = "%nExit codes:%n",
    exitCodeList = {
      "0:Nothing was found; for catalog, each flaw was found and its fix held.",
      "1:A finding outside the baseline; for catalog, a flaw that was not found or a fix that does not hold.",
      "2:Bad usage or input.",
      "3:An engine failed, the run did not finish, nothing ran or merge lacks a shard."
    },
    subcommands = {
      CatalogCommand.class,
      AuditCommand.class,
      ReplayCommand.class,
      ExplainCommand.class,
      MergeCommand.class,
      HelpCommand.class
    })
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    // The default charset of these streams is the locale's, which is ASCII under LC_ALL=C.
    System.setOut(new PrintStream(System.out, true, UTF_8));
    System.setErr(new PrintStream(System.err, true, UTF_8));
    // The JVM's default exit code for an uncaught Error is 1, which would mean a finding.
    Thread.currentThread()
        .setUncaughtExceptionHandler(
            (thread, error) -> {
              System.err.print(
                  new CredentialMasker(List.of(args)).maskText(formatStackTrace(error)));
              System.exit(ExitCode.INCOMPLETE);
            });
    System.exit(createCommandLine().execute(args));
  }

  static CommandLine createCommandLine() {
    return new CommandLine(new Main())
        .setOut(new PrintWriter(System.out, true, UTF_8))
        .setErr(new PrintWriter(System.err, true, UTF_8))
        .setExpandAtFiles(false)
        .setParameterExceptionHandler(
            (e, args) -> {
              CommandLine command = e.getCommandLine();
              if (args.length == 0) {
                command.usage(command.getErr());
                return ExitCode.BAD_INPUT;
              }
              String name = command.getCommandSpec().qualifiedName();
              String cause =
                  ControlCharacterEscaper.escapeToSingleLine(
                      new CredentialMasker(List.of(args)).maskText(String.valueOf(e.getMessage())));
              if (e instanceof UnmatchedArgumentException unmatched
                  && !unmatched.getSuggestions().isEmpty()) {
                cause += "; did you mean " + String.join(" or ", unmatched.getSuggestions()) + "?";
              }
              return printError(command, cause + " (see " + name + " --help)", ExitCode.BAD_INPUT);
            })
        .setExecutionExceptionHandler(
            (e, command, parsed) ->
                handleException(e, command, new CredentialMasker(parsed.originalArgs())));
  }

  private static int handleException(Exception e, CommandLine command, CredentialMasker masker) {
    if (e instanceof InvalidInputException
        || e instanceof UnsupportedJdkException
        || e instanceof InvalidFileException
        || e instanceof InvalidPathException) {
      return printError(
          command, masker.maskText(String.valueOf(e.getMessage())), ExitCode.BAD_INPUT);
    }
    if (!(e instanceof IOException)) {
      command.getErr().print(masker.maskText(formatStackTrace(e)));
    }
    boolean hasOwnMessage = e.getClass() == IOException.class;
    return printError(
        command,
        masker.maskText(hasOwnMessage ? String.valueOf(e.getMessage()) : e.toString()),
        ExitCode.INCOMPLETE);
  }

  private static String formatStackTrace(Throwable error) {
    var trace = new StringWriter();
    error.printStackTrace(new PrintWriter(trace));
    return trace.toString();
  }

  private static int printError(CommandLine command, String cause, int exitCode) {
    PrintWriter err = command.getErr();
    err.println("poolcheck: " + ControlCharacterEscaper.escapeText(cause));
    err.flush();
    return exitCode;
  }

  static final class VersionProvider implements IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"poolcheck " + EnvironmentDetector.readVersions().get("poolcheck")};
    }
  }
}
