package dev.poolcheck.contract.operation;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One step of a scenario. To add one, implement this and list it in {@link OperationRegistry}. */
public interface Operation {
  /** Returns the operation's scenario text. */
  String toText();

  /** Performs the operation, and returns the result to record. */
  @Nullable Object perform(OperationContext context) throws Exception;

  /** Returns the relative frequency with which the generator samples this operation. */
  int getWeight();

  /** Returns the first word of the text. Capability detection works per verb. */
  default String getVerb() {
    int spaceIndex = toText().indexOf(' ');
    return spaceIndex < 0 ? toText() : toText().substring(0, spaceIndex);
  }

  /** Returns false if the operation only controls the harness, as releasing a latch does. */
  default boolean callsPool() {
    return true;
  }

  /** Returns what the call may block on; empty for a submission or a non-blocking call. */
  default Optional<WaitCondition> getWaitCondition() {
    return Optional.empty();
  }

  /** Returns true if the pool's state is unchanged, so an overlapping submission is uncontended. */
  default boolean isReadOnly() {
    return getWaitCondition().isPresent();
  }

  /**
   * Returns true if the call's contract allows {@code thrown}. Interrupts are checked separately.
   */
  default boolean mayThrow(Throwable thrown) {
    return false;
  }

  /** Returns true if this operation can have an effect after {@code earlierOperations}. */
  default boolean isUsefulAfter(List<Operation> earlierOperations) {
    return true;
  }

  /** Returns the replacements that the shrinker tries, simplest first. */
  default List<Operation> getSimplerOperations() {
    return List.of();
  }

  /** Returns the features that this operation adds to the signature of a shrunk scenario. */
  default Set<String> getSignatureFeatures() {
    return Set.of();
  }
}
