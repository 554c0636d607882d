package dev.poolcheck.contract.load;

import dev.poolcheck.Subject;
import dev.poolcheck.Trait;
import java.io.Serializable;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.util.List;
import java.util.Set;

/**
 * Specifies a subject, so that a forked JVM can load it.
 *
 * @param classPath jars and directories; if there are none, the class is one of the harness's own
 * @param traits added to those that the class declares
 */
public record SubjectSpec(String className, List<String> classPath, Set<Trait> traits)
    implements Serializable {
  public SubjectSpec {
    classPath = List.copyOf(classPath);
    traits = Set.copyOf(traits);
  }

  /** A subject on the harness's own class path. */
  public static SubjectSpec builtIn(String className) {
    return new SubjectSpec(className, List.of(), Set.of());
  }

  /**
   * Constructs the subject in a new loader. That becomes the calling thread's context loader, which
   * the threads that it starts inherit, because libraries look up their services there.
   */
  public Subject loadSubject() {
    ClassLoader loader =
        classPath.isEmpty()
            ? SubjectSpec.class.getClassLoader()
            : new SubjectClassLoader(classPath);
    Thread.currentThread().setContextClassLoader(loader);
    Subject subject = instantiateSubject(loader);
    return traits.isEmpty() ? subject : new SubjectWithAddedTraits(subject, traits);
  }

  private Subject instantiateSubject(ClassLoader loader) {
    try {
      Class<?> type = Class.forName(className, false, loader);
      if (!Subject.class.isAssignableFrom(type)) {
        throw new SubjectLoadException(
            className + " does not implement dev.poolcheck.Subject", null);
      }
      Constructor<? extends Subject> constructor =
          type.asSubclass(Subject.class).getDeclaredConstructor();
      constructor.setAccessible(true);
      return constructor.newInstance();
    } catch (ClassNotFoundException e) {
      throw new SubjectLoadException("no class " + className + " on the class path", e);
    } catch (NoSuchMethodException | InstantiationException e) {
      throw new SubjectLoadException(
          className + " must be a concrete class with a no-argument constructor", e);
    } catch (InvocationTargetException | ExceptionInInitializerError e) {
      throw new SubjectLoadException("constructing " + className + " threw " + e.getCause(), e);
    } catch (IllegalAccessException | LinkageError e) {
      throw new SubjectLoadException("cannot load " + className + ": " + e, e);
    }
  }
}
