package dev.poolcheck.explorer.instrumentation;

import org.objectweb.asm.tree.MethodInsnNode;

/**
 * Selects the calls that run in an ignored section: logging, printing, formatting, reflection and
 * management. They hold real monitors and fill caches, and no rule depends on their interleaving.
 */
final class IgnoredCallFilter {
  private static final String[] OWNERS = {
    "java/io/Print",
    "java/lang/Class",
    "java/lang/StackWalker",
    "java/lang/System$Logger",
    "java/lang/invoke/MethodHandles",
    "java/lang/management/",
    "java/lang/ref/Cleaner",
    "java/security/SecureRandom",
    "java/text/",
    "java/time/format/",
    "java/util/Formatter",
    "java/util/Locale",
    "java/util/Properties",
    "java/util/ResourceBundle",
    "java/util/ServiceLoader",
    "java/util/UUID",
    "java/util/logging/",
    "javax/management/",
    "jdk/internal/vm/ThreadContainers"
  };

  /** Both the class and the method must be named as a logger's are. */
  private static final String[] LOGGERS = {
    "Log", "Logger", "LogFactory", "LoggerFactory", "LogManager", "Messages"
  };

  private static final String[] LOGGING = {
    "trace",
    "debug",
    "info",
    "warn",
    "error",
    "fatal",
    "log",
    "getLog",
    "ignore",
    "isTrace",
    "isDebug",
    "isInfo",
    "isWarn",
    "isError",
    "isEnabled"
  };

  private IgnoredCallFilter() {}

  static boolean isIgnored(MethodInsnNode call) {
    return switch (call.owner) {
      case "java/lang/String" -> call.name.startsWith("format");
      case "java/lang/System" -> call.name.contains("Propert") || call.name.equals("getLogger");
      case "jdk/internal/vm/SharedThreadContainer" -> !call.name.equals("start");
      default ->
          call.name.equals("printStackTrace")
              || InstrumentationPolicy.startsWithAny(call.owner, 0, OWNERS)
              || isLoggingCall(call);
    };
  }

  private static boolean isLoggingCall(MethodInsnNode call) {
    for (String logger : LOGGERS) {
      if (call.owner.endsWith(logger)) {
        return InstrumentationPolicy.startsWithAny(call.name, 0, LOGGING);
      }
    }
    return false;
  }
}
