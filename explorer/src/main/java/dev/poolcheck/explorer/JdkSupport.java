package dev.poolcheck.explorer;

import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;

/** Checks a JDK version against what the explorer and its copy of ASM can instrument. */
final class JdkSupport {
  /** Before it, {@code Thread.isAlive} is native and cannot be patched. */
  private static final Runtime.Version MIN_VERSION = Runtime.Version.parse("17.0.8");

  /** A JDK's class file version minus its feature version. */
  private static final int CLASS_VERSION_OFFSET = 44;

  private JdkSupport() {}

  static void requireSupported(Runtime.Version version) {
    if (version.compareToIgnoreOptional(MIN_VERSION) < 0) {
      throw new UnsupportedJdkException(
          "JDK " + version + " is too old for the explorer; use JDK " + MIN_VERSION + " or later");
    }
    int newestReadable = version.feature();
    while (!canReadClassesOf(newestReadable)) {
      newestReadable--;
    }
    if (newestReadable < version.feature()) {
      throw new UnsupportedJdkException(
          "JDK %d is too new: the ASM on the class path reads classes up to JDK %d; use that JDK or an earlier one"
              .formatted(version.feature(), newestReadable));
    }
  }

  /** Asks ASM itself, as a project that uses the JUnit kit may resolve another version of it. */
  private static boolean canReadClassesOf(int featureVersion) {
    ClassWriter writer = new ClassWriter(0);
    writer.visit(featureVersion + CLASS_VERSION_OFFSET, 0, "Probe", null, "java/lang/Object", null);
    try {
      return new ClassReader(writer.toByteArray()).getClassName().equals("Probe");
    } catch (IllegalArgumentException unsupportedVersion) {
      return false;
    }
  }
}
