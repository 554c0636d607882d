package dev.poolcheck.contract.operation;

import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** The behaviour of a task: an optional wait, an optional call on its pool, and an end mode. */
public enum TaskKind {
  PLAIN(WaitMode.NONE, EndMode.RETURN, 40),
  BLOCK(WaitMode.LATCH, EndMode.RETURN, 24),
  SWALLOW(WaitMode.LATCH_CLEARING_INTERRUPT, EndMode.RETURN, 4),
  STUBBORN(WaitMode.LATCH_IGNORING_INTERRUPTS, EndMode.RETURN, 3),
  SLOW(WaitMode.KEEP_ALIVE, EndMode.RETURN, 2),
  THROW(WaitMode.NONE, EndMode.THROW, 4),
  ERROR(WaitMode.NONE, EndMode.ERROR, 3),
  BLOCK_THROW(WaitMode.LATCH, EndMode.THROW, 3),
  BLOCK_ERROR(WaitMode.LATCH, EndMode.ERROR, 2),
  SELF_INTERRUPT(WaitMode.NONE, EndMode.INTERRUPTED, 5),
  SELF_INTERRUPT_THROW(WaitMode.NONE, EndMode.THROW_INTERRUPTED, 3),
  NESTED_EXECUTE(WaitMode.NONE, EndMode.RETURN, 3),
  NESTED_SHUTDOWN(WaitMode.NONE, EndMode.RETURN, 2),
  NESTED_POOL_SIZE(WaitMode.NONE, EndMode.RETURN, 1),
  BLOCK_POOL_SIZE(WaitMode.LATCH, EndMode.RETURN, 3);

  /** What the task waits for, and how it handles an interrupt. */
  public enum WaitMode {
    NONE,
    KEEP_ALIVE,
    LATCH,
    LATCH_CLEARING_INTERRUPT,
    LATCH_IGNORING_INTERRUPTS
  }

  /** How the task ends, and whether it sets the interrupt status first. */
  public enum EndMode {
    RETURN,
    THROW,
    ERROR,
    INTERRUPTED,
    THROW_INTERRUPTED
  }

  private final WaitMode waitMode;
  private final EndMode endMode;
  private final int weight;

  TaskKind(WaitMode waitMode, EndMode endMode, int weight) {
    this.waitMode = waitMode;
    this.endMode = endMode;
    this.weight = weight;
  }

  public WaitMode getWaitMode() {
    return waitMode;
  }

  public EndMode getEndMode() {
    return endMode;
  }

  public boolean waitsOnLatch() {
    return waitMode != WaitMode.NONE && waitMode != WaitMode.KEEP_ALIVE;
  }

  public boolean throwsFailure() {
    return endMode == EndMode.THROW
        || endMode == EndMode.ERROR
        || endMode == EndMode.THROW_INTERRUPTED;
  }

  public boolean leavesInterrupt() {
    return endMode == EndMode.INTERRUPTED || endMode == EndMode.THROW_INTERRUPTED;
  }

  /** Returns the call that the task makes on its own pool. */
  public Optional<Operation> getCallback() {
    return switch (this) {
      case NESTED_EXECUTE -> Optional.of(new Execute(PLAIN));
      case NESTED_SHUTDOWN -> Optional.of(Shutdown.ORDERLY);
      case NESTED_POOL_SIZE, BLOCK_POOL_SIZE -> Optional.of(StateQuery.POOL_SIZE);
      default -> Optional.empty();
    };
  }

  int getWeight() {
    return weight;
  }

  /** Returns the scenario text that follows the verb. */
  String getTextSuffix() {
    return this == PLAIN ? "" : " " + name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  List<TaskKind> getSimplerKinds() {
    return switch (this) {
      case PLAIN -> List.of();
      case BLOCK, THROW, SELF_INTERRUPT -> List.of(PLAIN);
      case ERROR -> List.of(PLAIN, THROW);
      case BLOCK_THROW -> List.of(PLAIN, BLOCK, THROW);
      case BLOCK_ERROR -> List.of(PLAIN, BLOCK, THROW, BLOCK_THROW, ERROR);
      case SELF_INTERRUPT_THROW -> List.of(PLAIN, THROW, SELF_INTERRUPT);
      case STUBBORN -> List.of(PLAIN, BLOCK, SWALLOW);
      default -> List.of(PLAIN, BLOCK);
    };
  }

  Set<String> getSignatureFeatures() {
    Set<String> features = new HashSet<>();
    getCallback().ifPresent(call -> features.addAll(call.getSignatureFeatures()));
    if (throwsFailure()) {
      features.add("failing-task");
    }
    if (leavesInterrupt()) {
      features.add("interrupt-left-by-task");
    }
    return features;
  }
}
