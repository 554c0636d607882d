package dev.poolcheck.explorer.instrumentation;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Decides each class's {@link InstrumentationLevel}. Names here are internal ones, with slashes.
 */
public final class InstrumentationPolicy {
  private static final String CONCURRENT = "java/util/concurrent/";
  private static final String[] HARNESS = {
    "dev/poolcheck/contract/run/", "dev/poolcheck/contract/operation/"
  };
  private static final String[] NEVER_INSTRUMENTED = {
    "dev/poolcheck/contract/", "dev/poolcheck/explorer/", "jdk/", "sun/", "com/sun/proxy/"
  };

  /** Their real monitors would otherwise be held across a switch, or waited on. */
  private static final String[] SYNCHRONIZED_UTILITIES = {
    "java/util/Collections$Synchronized",
    "java/util/Vector",
    "java/util/Stack",
    "java/util/Hashtable",
    "java/util/Timer"
  };

  // The rest are relative to java.util.concurrent, and the first group to match wins.
  private static final String[] POOL_COMPONENTS = {
    "ThreadPoolExecutor$Worker", "ScheduledThreadPoolExecutor$DelayedWorkQueue"
  };
  private static final String[] POOLS = {
    "ThreadPoolExecutor",
    "ScheduledThreadPoolExecutor",
    "ForkJoinPool",
    "ThreadPerTaskExecutor",
    "DelayScheduler",
    "AbstractExecutorService"
  };
  private static final String[] SYNCHRONIZERS = {
    "locks/Abstract", "locks/Reentrant", "Semaphore", "CountDownLatch"
  };
  private static final String[] THREAD_AWARE = {
    "locks/LockSupport", "ThreadLocalRandom", "TimeUnit"
  };

  private volatile String[] subjectPrefixes = {};

  /** Treats application classes whose names start with one of {@code prefixes} as subject code. */
  synchronized void addSubjectPrefixes(List<String> prefixes) {
    String[] all = Arrays.copyOf(subjectPrefixes, subjectPrefixes.length + prefixes.size());
    for (int i = 0; i < prefixes.size(); i++) {
      all[subjectPrefixes.length + i] = prefixes.get(i).replace('.', '/');
    }
    subjectPrefixes = all;
  }

  public InstrumentationLevel getLevel(Class<?> type, String method) {
    String name = type.getName().replace('.', '/');
    return JdkPatches.getMethodLevel(name, method, getLevel(type.getClassLoader(), name));
  }

  InstrumentationLevel getLevel(@Nullable ClassLoader loader, String name) {
    if (loader == null || loader == ClassLoader.getPlatformClassLoader()) {
      return getJdkLevel(name);
    } else if (startsWithAny(name, 0, HARNESS)) {
      return InstrumentationLevel.HARNESS;
    } else if (startsWithAny(name, 0, NEVER_INSTRUMENTED)) {
      return InstrumentationLevel.NONE;
    }
    boolean application =
        loader == ClassLoader.getSystemClassLoader()
            || loader == InstrumentationPolicy.class.getClassLoader();
    return !application || startsWithAny(name, 0, subjectPrefixes)
        ? InstrumentationLevel.SUBJECT
        : InstrumentationLevel.NONE;
  }

  static InstrumentationLevel getJdkLevel(String name) {
    if (!name.startsWith(CONCURRENT)) {
      if (name.equals("java/lang/ThreadLocal")) {
        return InstrumentationLevel.THREAD_AWARE;
      }
      return startsWithAny(name, 0, SYNCHRONIZED_UTILITIES)
          ? InstrumentationLevel.LIBRARY
          : InstrumentationLevel.NONE;
    }
    int from = CONCURRENT.length();
    if (name.startsWith("ConcurrentHashMap", from)) {
      // The transformer uses its nested classes, so it cannot instrument them as they load.
      return name.endsWith("/ConcurrentHashMap")
          ? InstrumentationLevel.ORDERING_ONLY
          : InstrumentationLevel.NONE;
    } else if (startsWithAny(name, from, POOL_COMPONENTS)) {
      return InstrumentationLevel.LIBRARY;
    } else if (startsWithAny(name, from, POOLS)) {
      return InstrumentationLevel.SUBJECT;
    } else if (startsWithAny(name, from, SYNCHRONIZERS)) {
      return InstrumentationLevel.SYNCHRONIZER;
    }
    return startsWithAny(name, from, THREAD_AWARE)
        ? InstrumentationLevel.THREAD_AWARE
        : InstrumentationLevel.LIBRARY;
  }

  /**
   * Whether {@code interfaceName} is a queue of the subject's, whose calls are single trace rows.
   */
  public static boolean isSubjectQueue(String interfaceName) {
    return !interfaceName.startsWith("java") && interfaceName.endsWith("Queue");
  }

  static boolean startsWithAny(String name, int from, String... prefixes) {
    for (String prefix : prefixes) {
      if (name.startsWith(prefix, from)) {
        return true;
      }
    }
    return false;
  }
}
