package dev.poolcheck.cli.command;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;

/** The exit code and output of one command that was run in this JVM. */
record CommandResult(int exitCode, String out, String err) {
  static CommandResult execute(Object... arguments) {
    var out = new StringWriter();
    var err = new StringWriter();
    int code =
        Main.createCommandLine()
            .setOut(new PrintWriter(out, true))
            .setErr(new PrintWriter(err, true))
            .execute(Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new));
    return new CommandResult(code, out.toString(), err.toString());
  }
}
