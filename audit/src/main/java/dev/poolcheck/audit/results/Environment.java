package dev.poolcheck.audit.results;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The code and the machine that a run used.
 *
 * @param commit the commit of poolcheck, if it ran from a checkout
 * @param jvmFlags the flags of the JVMs that ran the subjects
 * @param versions by tool: {@code poolcheck}, {@code lincheck}, {@code jcstress}
 * @param jarHashes SHA-256 in hex, by the file name of each jar or source file under test
 */
public record Environment(
    @Nullable String commit,
    String jdk,
    String os,
    int cpus,
    List<String> jvmFlags,
    Map<String, String> versions,
    Map<String, String> jarHashes) {
  public Environment {
    jvmFlags = List.copyOf(jvmFlags);
    versions = Collections.unmodifiableMap(new TreeMap<>(versions));
    jarHashes = Collections.unmodifiableMap(new TreeMap<>(jarHashes));
  }
}
