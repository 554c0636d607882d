package dev.poolcheck.explorer.instrumentation;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.poolcheck.explorer.runtime.Hooks;
import dev.poolcheck.explorer.runtime.ManagedThread;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** Instruments classes as they load, and retransforms those that it missed. */
public final class InstrumentingTransformer implements ClassFileTransformer {
  /** Instrumentation and the hooks use these, so they must be ready before either runs. */
  private static final List<String> PRELOADED =
      List.of(
          "java.util.concurrent.ThreadLocalRandom",
          "java.util.concurrent.TimeUnit",
          "java.util.concurrent.locks.LockSupport",
          "java.util.concurrent.locks.AbstractQueuedSynchronizer$ExclusiveNode",
          "dev.poolcheck.explorer.runtime.CarrierThread",
          "dev.poolcheck.explorer.runtime.CollectionKind",
          "dev.poolcheck.explorer.runtime.ExplorerSession",
          "dev.poolcheck.explorer.runtime.Hooks",
          "dev.poolcheck.explorer.runtime.IdentityHashSeeder",
          "dev.poolcheck.explorer.runtime.JdkFields",
          "dev.poolcheck.explorer.runtime.LoopProgressDetector",
          "dev.poolcheck.explorer.runtime.UncontrolledThreadDetector",
          "dev.poolcheck.explorer.runtime.ReplacementTable",
          "dev.poolcheck.explorer.runtime.JdkMethodReplacements",
          "dev.poolcheck.explorer.runtime.ThreadHooks",
          "dev.poolcheck.explorer.runtime.Execution",
          "dev.poolcheck.explorer.runtime.VirtualClock");

  private final Instrumentation instrumentation;
  private final InstrumentationPolicy policy = new InstrumentationPolicy();

  @GuardedBy("this")
  private final Map<@Nullable ClassLoader, MemberResolver> resolversByLoader = new WeakHashMap<>();

  private volatile long transformCount;
  private long transformCountAtLastScan;
  private volatile @Nullable String failure;
  private volatile @Nullable String jdkFailure;

  private InstrumentingTransformer(Instrumentation instrumentation) {
    this.instrumentation = instrumentation;
  }

  public static InstrumentingTransformer install(Instrumentation instrumentation) {
    Set<Module> runtime = Set.of(Hooks.class.getModule());
    instrumentation.redefineModule(
        Object.class.getModule(),
        runtime,
        Map.of("jdk.internal.misc", runtime),
        Map.of(),
        Set.of(),
        Map.of());
    try {
      for (String name : PRELOADED) {
        Class.forName(name);
      }
      // Loaded now, so that a patch with no target fails the installation.
      for (String name : JdkPatches.getPatchedClassNames()) {
        Class.forName(name.replace('/', '.'), false, null);
      }
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException("The explorer does not support this JDK: " + e, e);
    }
    // Likewise whatever it takes to read a class file, from the JDK and from a jar.
    new MemberResolver()
        .resolveMember(
            InstrumentingTransformer.class.getClassLoader(), "org/objectweb/asm/Handle", "");
    InstrumentingTransformer transformer = new InstrumentingTransformer(instrumentation);
    instrumentation.addTransformer(transformer, true);
    return transformer;
  }

  public InstrumentationPolicy getPolicy() {
    return policy;
  }

  public void addSubjectPrefixes(List<String> prefixes) {
    policy.addSubjectPrefixes(prefixes);
    transformCountAtLastScan = -1;
    String missed;
    do {
      missed = instrumentMissedClasses();
    } while (missed != null);
    if (jdkFailure != null) {
      throw new IllegalStateException("The explorer does not support this JDK. " + jdkFailure);
    }
  }

  /** Increases when a class is instrumented, which the watchdog counts as activity. */
  public long getTransformCount() {
    return transformCount;
  }

  /** Why some class runs without its hooks, if one does. */
  public @Nullable String getFailure() {
    return failure;
  }

  /**
   * Instruments the classes that loaded before this transformer or during one of its calls, which
   * the JVM does not pass to it. Returns the name of one, or null if there was none.
   */
  public @Nullable String instrumentMissedClasses() {
    if (transformCountAtLastScan == transformCount) {
      return null;
    }
    transformCountAtLastScan = transformCount;
    List<Class<?>> missed = new ArrayList<>();
    for (Class<?> type : instrumentation.getAllLoadedClasses()) {
      String name = type.getName().replace('.', '/');
      if (needsInstrumentation(policy.getLevel(type.getClassLoader(), name), name)
          && instrumentation.isModifiableClass(type)
          && !getResolver(type.getClassLoader()).isInstrumented(name)) {
        getResolver(type.getClassLoader()).markInstrumented(name);
        missed.add(type);
      }
    }
    if (missed.isEmpty()) {
      return null;
    }
    try {
      instrumentation.retransformClasses(missed.toArray(new Class<?>[0]));
    } catch (UnmodifiableClassException | LinkageError | InternalError e) {
      failure = "The classes that were already loaded could not be instrumented: " + e;
    }
    return missed.get(0).getName();
  }

  private static boolean needsInstrumentation(InstrumentationLevel level, String name) {
    return level != InstrumentationLevel.NONE || JdkPatches.isPatched(name);
  }

  @Override
  @SuppressWarnings("NonAtomicVolatileUpdate") // The watchdog needs only a change.
  public byte @Nullable [] transform(
      @Nullable ClassLoader loader,
      @Nullable String name,
      @Nullable Class<?> redefined,
      @Nullable ProtectionDomain domain,
      byte[] bytes) {
    ManagedThread currentThread = Hooks.getScheduledThread();
    Hooks.enterIgnoredSection(currentThread);
    String known = name;
    try {
      if (known == null) {
        known =
            ClassInstrumenter.readClassName(bytes); // A loader need not say what it is defining.
      }
      InstrumentationLevel level = policy.getLevel(loader, known);
      if (!needsInstrumentation(level, known)) {
        return null;
      }
      transformCount++;
      MemberResolver resolver = getResolver(loader);
      resolver.markInstrumented(known);
      return new ClassInstrumenter(bytes, level, loader, resolver).instrumentClass();
    } catch (RuntimeException | LinkageError | StackOverflowError e) {
      failure =
          "Class " + String.valueOf(known).replace('/', '.') + " could not be instrumented: " + e;
      if (known != null && JdkPatches.isPatched(known)) {
        jdkFailure = failure;
      }
      return null;
    } finally {
      Hooks.leaveIgnoredSection(currentThread);
    }
  }

  private synchronized MemberResolver getResolver(@Nullable ClassLoader loader) {
    MemberResolver found = resolversByLoader.get(loader);
    if (found == null) {
      found = new MemberResolver();
      resolversByLoader.put(loader, found);
    }
    return found;
  }
}
