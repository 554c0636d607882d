package dev.poolcheck.explorer.runtime;

/**
 * The source identifiers of a variable access or a method call.
 *
 * @param receiver the name of a call's receiver, or of its type if the name is unknown; else empty
 * @param member the name of the variable or method
 * @param argument for a call of {@code Unsafe}, the name of the field offset; else empty
 */
public record OperationName(String receiver, String member, String argument, boolean isCall) {
  public static final OperationName NONE = ofVariable("");

  public static OperationName ofVariable(String name) {
    return new OperationName("", name, "", false);
  }

  public static OperationName ofCall(String receiver, String methodName) {
    return new OperationName(receiver, methodName, "", true);
  }

  public boolean isEmpty() {
    return member.isEmpty();
  }
}
