package dev.poolcheck.explorer;

import com.sun.tools.attach.VirtualMachine;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;

/** Loads the agent into this JVM from a helper JVM, because a JVM may not attach to itself. */
final class AgentAttacher {
  private AgentAttacher() {}

  static void attachToThisJvm() {
    try {
      Path directory = Files.createTempDirectory("poolcheck");
      directory.toFile().deleteOnExit();
      Path jar = AgentJarWriter.writeJar(directory);
      jar.toFile().deleteOnExit();
      Process helper =
          new ProcessBuilder(
                  Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                  "-cp",
                  AgentJarWriter.getCodeSource().toString(),
                  AgentAttacher.class.getName(),
                  Long.toString(ProcessHandle.current().pid()),
                  jar.toString())
              .redirectErrorStream(true)
              .start();
      String output = new String(helper.getInputStream().readAllBytes(), Charset.defaultCharset());
      if (helper.onExit().join().exitValue() != 0) {
        throw new IllegalStateException("The explorer could not attach to this JVM: " + output);
      }
    } catch (IOException e) {
      throw new UncheckedIOException("The explorer could not attach to this JVM", e);
    }
  }

  /** Takes the process id and the agent's jar. */
  public static void main(String[] arguments) throws Exception {
    VirtualMachine target = VirtualMachine.attach(arguments[0]);
    try {
      target.loadAgent(arguments[1]);
    } finally {
      target.detach();
    }
  }
}
