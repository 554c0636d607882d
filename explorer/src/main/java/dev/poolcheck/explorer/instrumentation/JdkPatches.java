package dev.poolcheck.explorer.instrumentation;

import dev.poolcheck.explorer.instrumentation.JdkPatch.Kind;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** Every {@link JdkPatch} that the running JDK needs. Each must find its target. */
final class JdkPatches {
  private static final String THREAD = "java/lang/Thread";
  private static final String GROUP = "java/lang/ThreadGroup";
  private static final String FORK_JOIN_POOL = "java/util/concurrent/ForkJoinPool";
  private static final int JDK_VERSION = Runtime.version().feature();
  private static final Map<String, List<JdkPatch>> BY_OWNER = new LinkedHashMap<>();

  static {
    addThreadPatches();
    addEnumerationPatches();
    addTimePatches();
    addDeterminismPatches();
    if (ModuleLayer.boot().findModule("java.management").isPresent()) {
      addManagementPatches();
    }
  }

  private JdkPatches() {}

  private static void addThreadPatches() {
    for (String name : List.of("start", "isAlive", "getState", "interrupt", "isInterrupted")) {
      prepend(THREAD, name.concat("("), name, 0);
    }
    prepend(THREAD, "interrupted(", "interrupted");
    prepend(GROUP, "uncaughtException(", "uncaughtException", 0, 2);
    add(THREAD, Kind.METHOD_LEVEL, "join(");
    add(FORK_JOIN_POOL, Kind.METHOD_LEVEL, "managedBlock(");
    if (JDK_VERSION >= 19) {
      prepend(THREAD, "threadState(", "threadState", 0);
      prepend("java/lang/ThreadBuilders", "newVirtualThread(", "newVirtualThread", 1, 3);
      prepend("java/lang/VirtualThread", "start(", "startVirtual", 0);
      add("jdk/internal/misc/ThreadFlock", Kind.UNMODELLED, "open("); // StructuredTaskScope
    }
    if (JDK_VERSION < 20) { // Later, these throw UnsupportedOperationException or are removed.
      add(THREAD, Kind.UNMODELLED, "stop(", "suspend(", "resume(");
    }
    if (JDK_VERSION < 19) {
      add(GROUP, Kind.UNMODELLED, "stop(", "suspend(", "resume(");
    }
  }

  private static void addEnumerationPatches() {
    prepend(GROUP, "activeCount(", "countGroupThreads", 0);
    prepend(GROUP, "enumerate([Ljava/lang/Thread;)", "enumerateGroupTree", 0, 1);
    prepend(GROUP, "enumerate([Ljava/lang/Thread;Z)", "enumerateGroup", 0, 1, 2);
    prepend(GROUP, "interrupt(", "interruptGroup", 0);
    prepend(THREAD, "getAllStackTraces(", "getAllStackTraces");
    prepend(THREAD, "getStackTrace(", "getStackTrace", 0);
    add(THREAD, Kind.METHOD_LEVEL, "activeCount(", "enumerate(");
  }

  /** All of java.time, Date and Calendar read the clock in one of these classes. */
  private static void addTimePatches() {
    for (String owner :
        List.of(
            "java/time/Clock",
            "java/time/Clock$SystemClock",
            "java/time/Clock$SystemInstantSource",
            "java/util/Date",
            "java/util/GregorianCalendar",
            "java/util/JapaneseImperialCalendar",
            "sun/util/locale/provider/CalendarProviderImpl")) {
      add(owner, Kind.VIRTUAL_TIME, "");
    }
  }

  private static void addDeterminismPatches() {
    add(new JdkPatch(THREAD, "<init>(", Kind.FILTER_THREAD_ID, "replaceThreadId", List.of()));
    prepend("java/util/concurrent/ThreadLocalRandom", "localInit(", "seedThreadLocalRandom");
    prepend("java/util/HashMap", "hash(", "beforeHashCode", 0);
    prepend("java/util/IdentityHashMap", "hash(", "beforeHashCode", 0);
    prepend("java/util/WeakHashMap", "hash(", "beforeHashCode", 1);
    // The JVM calls these by itself, and only when something is first used.
    add("java/lang/ClassLoader", Kind.IGNORE, "loadClass(");
    add("java/lang/invoke/MethodHandleNatives", Kind.IGNORE, "link", "findMethodHandleType(");
    add("java/lang/ThreadLocal", Kind.IGNORE, "nextHashCode(");
  }

  private static void addManagementPatches() {
    String runtime = "sun/management/RuntimeImpl";
    add(new JdkPatch(runtime, "getUptime(", Kind.FILTER_RESULT, "adjustUptime", List.of()));
    add(
        "sun/management/ThreadImpl",
        Kind.UNMODELLED,
        "getThreadCount(",
        "getPeakThreadCount(",
        "getDaemonThreadCount(",
        "getTotalStartedThreadCount(",
        "getAllThreadIds(",
        "getThreadInfo(",
        "dumpAllThreads(",
        "findDeadlockedThreads(",
        "findMonitorDeadlockedThreads(",
        "getCurrentThreadCpuTime(",
        "getCurrentThreadUserTime(",
        "getThreadCpuTime(",
        "getThreadUserTime(");
  }

  private static void prepend(String owner, String methodPrefix, String hook, Integer... slots) {
    add(new JdkPatch(owner, methodPrefix, Kind.PREPEND, hook, List.of(slots)));
  }

  private static void add(String owner, Kind kind, String... methodPrefixes) {
    for (String methodPrefix : methodPrefixes) {
      add(new JdkPatch(owner, methodPrefix, kind, "", List.of()));
    }
  }

  /** Uses no lambda: linking one would load classes that the transformer is asked about. */
  private static void add(JdkPatch patch) {
    List<JdkPatch> patches = new ArrayList<>(getPatches(patch.owner()));
    patches.add(patch);
    BY_OWNER.put(patch.owner(), patches);
  }

  private static List<JdkPatch> getPatches(String className) {
    return BY_OWNER.getOrDefault(className, List.of());
  }

  static Set<String> getPatchedClassNames() {
    return BY_OWNER.keySet();
  }

  static boolean isPatched(String className) {
    return BY_OWNER.containsKey(className);
  }

  static boolean isIgnored(String className, MethodNode method) {
    for (JdkPatch patch : getPatches(className)) {
      if (patch.kind() == Kind.IGNORE && patch.matches(method)) {
        return true;
      }
    }
    return false;
  }

  static InstrumentationLevel getMethodLevel(
      String className, String method, InstrumentationLevel ofClass) {
    if (className.equals(FORK_JOIN_POOL) && method.endsWith("managedBlock")) {
      return InstrumentationLevel
          .LIBRARY; // Every wait on a condition passes through it, in any pool.
    } else if (className.startsWith(FORK_JOIN_POOL) && method.endsWith("WithACC")) {
      return InstrumentationLevel
          .THREAD_AWARE; // On JDK 21 it fills a static cache, which must not shift a schedule.
    } else if (className.equals(GROUP) && method.equals("<init>")) {
      return InstrumentationLevel.THREAD_AWARE; // The default parent is the current thread's group.
    } else if (!className.equals(THREAD)) {
      return ofClass;
    }
    return switch (method) {
      case "join" -> InstrumentationLevel.MONITORS;
      case "start" -> InstrumentationLevel.ORDERING_ONLY;
      case "<init>", "interrupted", "activeCount", "enumerate" -> InstrumentationLevel.THREAD_AWARE;
      default -> InstrumentationLevel.NONE;
    };
  }

  static void applyTo(ClassNode type) {
    for (JdkPatch patch : getPatches(type.name)) {
      patch.applyTo(type);
    }
  }
}
