package dev.poolcheck.explored;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** Shared state for the programs. */
final class SharedState {
  static final VarHandle PLAIN = findPlainHandle();

  volatile int x;
  volatile int y;
  volatile String log = "";
  int plain;
  long wide;

  private static VarHandle findPlainHandle() {
    try {
      return MethodHandles.lookup().findVarHandle(SharedState.class, "plain", int.class);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("no such field", e);
    }
  }

  synchronized void append(String text) {
    String before = log;
    log = before + text;
  }

  synchronized void failLocked() {
    x = 1;
    throw new IllegalStateException();
  }
}
