package dev.poolcheck.contract.rules;

import dev.poolcheck.contract.operation.AwaitIdle;
import dev.poolcheck.contract.operation.Operation;
import dev.poolcheck.contract.operation.StateQuery;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** What forbids a symptom. */
public enum Basis {
  /** The Javadoc of {@code Executor}, its subinterfaces or {@code Future}. */
  JAVADOC("Javadoc", "The Javadoc of the JDK's executor interfaces forbids this."),
  /** Common practice among pools, which may be documented for one implementation. */
  CONVENTION("convention", "The Javadoc of the JDK's executor interfaces does not forbid this.");

  private final String label;
  private final String description;

  Basis(String label, String description) {
    this.label = label;
    this.description = description;
  }

  /** Returns the value that result files store. */
  public String getId() {
    return name().toLowerCase(Locale.ROOT);
  }

  public String getLabel() {
    return label;
  }

  public String getDescription() {
    return description;
  }

  public static Optional<Basis> findById(String id) {
    return Arrays.stream(values()).filter(basis -> basis.getId().equals(id)).findAny();
  }

  /** Returns {@code CONVENTION} if no JDK interface has a method for {@code operation}. */
  static Basis forOperation(Operation operation) {
    boolean isSubjectMethod =
        operation == StateQuery.POOL_SIZE
            || operation == StateQuery.QUEUED
            || operation instanceof AwaitIdle;
    return isSubjectMethod ? CONVENTION : JAVADOC;
  }
}
