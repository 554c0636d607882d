package dev.poolcheck.contract.load;

import dev.poolcheck.Subject;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;

/**
 * Loads only the JDK, the package {@code dev.poolcheck} and the subject's class path, so that a
 * subject's Jackson, ASM or SLF4J never conflicts with the harness's.
 */
final class SubjectClassLoader extends URLClassLoader {
  private static final String API_PACKAGE_PREFIX = Subject.class.getPackageName() + ".";

  static {
    registerAsParallelCapable();
  }

  SubjectClassLoader(List<String> classPath) {
    super(
        classPath.stream().map(SubjectClassLoader::toUrl).toArray(URL[]::new),
        getPlatformClassLoader());
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    boolean isApi =
        name.startsWith(API_PACKAGE_PREFIX) && name.indexOf('.', API_PACKAGE_PREFIX.length()) < 0;
    return isApi ? Subject.class.getClassLoader().loadClass(name) : super.loadClass(name, resolve);
  }

  private static URL toUrl(String entry) {
    try {
      return Path.of(entry).toUri().toURL();
    } catch (MalformedURLException e) {
      throw new IllegalArgumentException("invalid class path entry: " + entry, e);
    }
  }
}
