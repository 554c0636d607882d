package dev.poolcheck.stress.engine;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** Halts this JVM and its descendants when the parent process exits, even by {@code kill -9}. */
public final class ParentProcessWatchdog {
  private ParentProcessWatchdog() {}

  /** Starts a daemon thread that reads standard input, a pipe that closes when the parent exits. */
  public static void startWatchdog() {
    System.setIn(InputStream.nullInputStream()); // Otherwise a subject that reads it blocks.
    Thread watchdog =
        new Thread(ParentProcessWatchdog::awaitParentExit, "poolcheck-parent-watchdog");
    watchdog.setDaemon(true);
    watchdog.start();
  }

  private static void awaitParentExit() {
    try {
      new FileInputStream(FileDescriptor.in).transferTo(OutputStream.nullOutputStream());
    } catch (IOException e) {
      // A broken pipe also means that the parent has exited.
    }
    haltJvm(1);
  }

  public static void haltJvm(int exitCode) {
    try {
      ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
    } finally {
      Runtime.getRuntime().halt(exitCode);
    }
  }
}
