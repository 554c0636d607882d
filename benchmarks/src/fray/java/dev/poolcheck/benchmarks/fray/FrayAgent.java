package dev.poolcheck.benchmarks.fray;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pastalab.fray.instrumentation.base.ApplicationCodeTransformer;

/**
 * Applies Fray's instrumentation only to the classes that the explorer instruments. Fray's own
 * agent would make each write to the history a scheduling point, which would slow Fray and enlarge
 * its search space.
 */
public final class FrayAgent implements ClassFileTransformer {
  private static final List<String> INSTRUMENTED_PREFIXES =
      List.of(
          "dev/poolcheck/pool/",
          "dev/poolcheck/flaws/",
          "dev/poolcheck/contract/run/",
          "dev/poolcheck/contract/operation/",
          "dev/poolcheck/benchmarks/fray/FrayEnvironment");

  private final ApplicationCodeTransformer delegate = new ApplicationCodeTransformer();

  private FrayAgent() {}

  public static void premain(@Nullable String arguments, Instrumentation instrumentation) {
    instrumentation.addTransformer(new FrayAgent());
  }

  @Override
  public byte @Nullable [] transform(
      ClassLoader loader, String name, Class<?> redefined, ProtectionDomain domain, byte[] bytes) {
    for (String prefix : INSTRUMENTED_PREFIXES) {
      if (name.startsWith(prefix)) {
        return delegate.transform(loader, name, redefined, domain, bytes);
      }
    }
    return null;
  }
}
