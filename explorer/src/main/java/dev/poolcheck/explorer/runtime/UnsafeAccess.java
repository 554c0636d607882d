package dev.poolcheck.explorer.runtime;

import org.jspecify.annotations.Nullable;

/**
 * Calls the JDK's internal {@code Unsafe}, which source code cannot reference. In the agent jar
 * each method has a generated body that calls the method of the same name. No call reaches a hook.
 */
final class UnsafeAccess {
  private UnsafeAccess() {}

  static native void park(boolean absolute, long time);

  /** Bound to {@code jdk.internal.misc.VM}, not to {@code Unsafe}. */
  static native long getNanoTimeAdjustment(long epochSecond);

  static native void unpark(Object thread);

  static native long objectFieldOffset(Class<?> owner, String name);

  static native boolean getBooleanVolatile(Object object, long offset);

  static native void putBooleanVolatile(Object object, long offset, boolean value);

  static native @Nullable Object getReference(Object object, long offset);

  static native void putInt(Object object, long offset, int value);

  static native long getLong(Object object, long offset);

  static native void putLong(Object object, long offset, long value);

  static native boolean compareAndSetLong(Object object, long offset, long expected, long value);
}
