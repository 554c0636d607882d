package dev.poolcheck.explorer.runtime;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import org.jspecify.annotations.Nullable;

/**
 * Maps JDK methods to their {@link JdkMethodReplacements}, for call sites, reflection and method
 * handles.
 */
public final class ReplacementTable {
  private ReplacementTable() {}

  /**
   * Returns the replacement's name, or null. {@code owner} is the declaring class's internal name.
   */
  public static @Nullable String findStaticName(String owner, String name) {
    boolean isReplaced =
        switch (name) {
          case "nanoTime", "currentTimeMillis", "identityHashCode" ->
              owner.equals("java/lang/System");
          case "getNanoTimeAdjustment" -> owner.equals("jdk/internal/misc/VM");
          case "random" -> owner.equals("java/lang/Math") || owner.equals("java/lang/StrictMath");
          case "currentThread", "holdsLock", "onSpinWait", "sleep", "yield" ->
              owner.equals("java/lang/Thread");
          default -> false;
        };
    return !isReplaced ? null : name.equals("yield") ? "yieldThread" : name;
  }

  /** The same for an instance method. The replacement takes the receiver as its first parameter. */
  public static @Nullable String findInstanceName(String owner, String name, String descriptor) {
    return switch (name) {
      case "wait" ->
          descriptor.equals("()V") || descriptor.equals("(J)V") || descriptor.equals("(JI)V")
              ? "waitOnMonitor"
              : null;
      case "notify" -> descriptor.equals("()V") ? "notifyMonitor" : null;
      case "notifyAll" -> descriptor.equals("()V") ? "notifyAllOnMonitor" : null;
      case "park", "unpark" -> owner.endsWith("/misc/Unsafe") ? name : null;
      case "remove" -> owner.equals("java/lang/ref/ReferenceQueue") ? name : null;
      case "availableProcessors" -> owner.equals("java/lang/Runtime") ? name : null;
      default -> null;
    };
  }

  /** Whether the replacement declares its receiver with the owner's type, not as an Object. */
  public static boolean hasTypedReceiver(String replacementName) {
    return replacementName.equals("availableProcessors") || replacementName.equals("remove");
  }

  /** What instrumented code passes to {@code Method.invoke} in place of {@code method}. */
  public static @Nullable Method redirectMethod(@Nullable Method method) {
    Method replacement = findReplacement(method);
    return replacement == null ? method : replacement;
  }

  /** The arguments that go with {@link #redirectMethod}. */
  public static @Nullable Object @Nullable [] redirectArguments(
      @Nullable Method method, @Nullable Object receiver, @Nullable Object @Nullable [] arguments) {
    if (method == null
        || Modifier.isStatic(method.getModifiers())
        || findReplacement(method) == null) {
      return arguments;
    }
    @Nullable Object[] withReceiver = new Object[arguments == null ? 1 : arguments.length + 1];
    withReceiver[0] = receiver;
    if (arguments != null) {
      System.arraycopy(arguments, 0, withReceiver, 1, arguments.length);
    }
    return withReceiver;
  }

  /** Filters a lookup's result. The handle may be kept, so this applies outside executions too. */
  public static MethodHandle redirectHandle(MethodHandle handle) throws IllegalAccessException {
    Method method;
    try {
      method = MethodHandles.reflectAs(Method.class, handle);
    } catch (IllegalArgumentException notDirect) {
      return handle;
    }
    Method replacement = findReplacement(method);
    return replacement == null
        ? handle
        : MethodHandles.lookup().unreflect(replacement).asType(handle.type());
  }

  private static @Nullable Method findReplacement(@Nullable Method method) {
    if (method == null || method.getDeclaringClass().getClassLoader() != null) {
      return null;
    }
    ManagedThread currentThread = Hooks.getScheduledThread();
    Hooks.enterIgnoredSection(currentThread);
    try {
      Class<?> declarer = method.getDeclaringClass();
      String owner = declarer.getName().replace('.', '/');
      MethodType type = MethodType.methodType(method.getReturnType(), method.getParameterTypes());
      boolean isStatic = Modifier.isStatic(method.getModifiers());
      String name =
          isStatic
              ? findStaticName(owner, method.getName())
              : findInstanceName(owner, method.getName(), type.toMethodDescriptorString());
      if (name == null) {
        return null;
      }
      if (!isStatic) {
        type = type.insertParameterTypes(0, hasTypedReceiver(name) ? declarer : Object.class);
      }
      return JdkMethodReplacements.class.getMethod(name, type.parameterArray());
    } catch (NoSuchMethodException e) {
      throw new IllegalStateException("No replacement matches method=" + method, e);
    } finally {
      Hooks.leaveIgnoredSection(currentThread);
    }
  }
}
