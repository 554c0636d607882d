package dev.poolcheck.explorer.trace;

import dev.poolcheck.explorer.runtime.OperationName;
import java.util.Iterator;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A snapshot of a value. Taking it runs no subject code, and gives the same result in every JVM.
 *
 * @param content the literal, the thread's display name or the type's name, according to {@code
 *     kind}
 */
record TracedValue(Kind kind, String content) {
  enum Kind {
    /** The result of a void method, or a floating-point value, which the hooks do not pass on. */
    NONE,
    /** A boolean, a number, an enum constant or null. */
    LITERAL,
    STRING,
    /** A clock reading. It has no content, because it differs between runs. */
    TIME,
    THREAD,
    /** A task of the harness, or a lambda that is a task. */
    TASK,
    OBJECT
  }

  static final TracedValue NONE = new TracedValue(Kind.NONE, "");
  static final TracedValue TRUE = ofLiteral("true");

  /** A number of this magnitude is more likely a bit field than a count. */
  private static final int MIN_HEX_VALUE = 1 << 24;

  private static final int MAX_STRING_LENGTH = 30;
  private static final Pattern TIME_IDENTIFIER =
      Pattern.compile("(?i)time|nanos|millis|deadline|last|start|expir|now");

  /** {@code type} is the first character of the descriptor of {@code value}. */
  static TracedValue of(
      char type, @Nullable Object value, OperationName source, ThreadNameMapper names) {
    if (type == 'V' || type == 'F' || type == 'D') {
      return NONE;
    } else if (type == 'Z') {
      return ofLiteral(String.valueOf(!Integer.valueOf(0).equals(value)));
    } else if (value instanceof Integer number) {
      return ofLiteral(
          Math.abs((long) number) < MIN_HEX_VALUE ? number.toString() : "0x%08X".formatted(number));
    } else if (value instanceof Long number) {
      return ofLong(number, source);
    } else if (value == null || value instanceof Boolean) {
      return ofLiteral(String.valueOf(value));
    } else if (value instanceof String text) {
      boolean isShortText = text.length() <= MAX_STRING_LENGTH && text.matches("[\\p{L} _-]*");
      return isShortText ? new TracedValue(Kind.STRING, text) : ofObject(text);
    } else if (value instanceof Enum<?> constant) {
      return ofLiteral(constant.name());
    } else if (value instanceof Thread thread) {
      return ofThread(names.getDisplayName(thread));
    }
    return ofObject(value);
  }

  static TracedValue ofThread(String displayName) {
    return new TracedValue(Kind.THREAD, displayName);
  }

  static TracedValue ofObject(Object value) {
    Class<?> type = value.getClass();
    if ((isHarnessType(type) || type.isHidden())
        && (value instanceof Runnable || value instanceof Callable)) {
      return new TracedValue(Kind.TASK, "");
    }
    return new TracedValue(
        Kind.OBJECT,
        type.isHidden() ? "lambda" : value instanceof Iterator ? "Iterator" : getTypeName(type));
  }

  private static TracedValue ofLiteral(String literal) {
    return new TracedValue(Kind.LITERAL, literal);
  }

  private static TracedValue ofLong(long number, OperationName source) {
    if (number > -MIN_HEX_VALUE && number < MIN_HEX_VALUE) {
      return ofLiteral(Long.toString(number));
    }
    String identifiers = String.join(" ", source.receiver(), source.member(), source.argument());
    return TIME_IDENTIFIER.matcher(identifiers).find()
        ? new TracedValue(Kind.TIME, "")
        : ofLiteral("0x%X".formatted(number));
  }

  /** Unlike {@code getSimpleName}, loads no outer class and names an anonymous class. */
  static String getTypeName(Class<?> type) {
    if (Throwable.class.isAssignableFrom(type) && isHarnessType(type)) {
      return getTypeName(type.getSuperclass()); // A failure that the harness injected.
    }
    String name = type.getTypeName();
    name = name.substring(name.lastIndexOf('.') + 1);
    String innerName = name.substring(name.lastIndexOf('$') + 1);
    return innerName.isEmpty() || Character.isDigit(innerName.charAt(0)) ? name : innerName;
  }

  private static boolean isHarnessType(Class<?> type) {
    return type.getName().startsWith("dev.poolcheck.contract.");
  }
}
