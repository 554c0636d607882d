package dev.poolcheck.audit.subject;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A service that describes the pools on poolcheck's own class path. The JUnit kit has none. */
public interface BuiltInPools {
  /** Returns the jars or directories that hold the pools. */
  List<Path> getClassPath();

  /** Returns the source text of the subject {@code className}, by file name. */
  Map<String, String> getSourceTexts(String className);
}
