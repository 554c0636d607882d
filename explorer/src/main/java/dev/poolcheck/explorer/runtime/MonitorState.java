package dev.poolcheck.explorer.runtime;

import java.util.ArrayList;
import org.jspecify.annotations.Nullable;

/** The model of one object's monitor. */
final class MonitorState {
  final Object object;
  final ArrayList<ManagedThread> waiters = new ArrayList<>();
  @Nullable ManagedThread owner;
  int holdCount;

  MonitorState(Object object) {
    this.object = object;
  }
}
