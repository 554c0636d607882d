package dev.poolcheck.audit.report.text;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Formats commands so that a POSIX shell parses them into the original arguments. */
public final class ShellCommandFormatter {
  private static final Pattern SAFE_UNQUOTED = Pattern.compile("[\\w./:,@%+-][\\w./:,@%+=-]*");

  /** The launcher script sets this property to the path by which it was invoked. */
  private static final String LAUNCHER = System.getProperty("poolcheck.launcher", "./poolcheck");

  private ShellCommandFormatter() {}

  public static String formatCommand(String command, List<String> arguments) {
    return Stream.concat(Stream.of(LAUNCHER, command), arguments.stream())
        .map(ShellCommandFormatter::quoteArgument)
        .collect(Collectors.joining(" "));
  }

  public static String quoteArgument(String argument) {
    return SAFE_UNQUOTED.matcher(argument).matches()
        ? argument
        : "'" + argument.replace("'", "'\\''") + "'";
  }
}
