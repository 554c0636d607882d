package dev.poolcheck.explorer.instrumentation;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;

/** Resolves fields and static methods for one class loader, from class files. It loads no class. */
final class MemberResolver {
  /** A member whose class file cannot be read counts as volatile, which misses no step. */
  private static final Member UNKNOWN = new Member("", Opcodes.ACC_VOLATILE);

  /** What no superclass declares is an interface's constant. */
  private static final Member CONSTANT = new Member("", Opcodes.ACC_FINAL);

  private static final Outline MISSING = new Outline(null, Map.of());

  record Member(String declarer, int access) {
    boolean hasFlag(int flag) {
      return (access & flag) != 0;
    }
  }

  /** The keys are a field's name, or a method's name and descriptor. */
  private record Outline(@Nullable String parent, Map<String, Member> members) {}

  @GuardedBy("this")
  private final Map<String, Outline> outlines = new HashMap<>();

  @GuardedBy("this")
  private final Set<String> instrumentedNames = new HashSet<>();

  synchronized void markInstrumented(String name) {
    instrumentedNames.add(name);
  }

  synchronized boolean isInstrumented(String name) {
    return instrumentedNames.contains(name);
  }

  void addClass(ClassNode type) {
    cacheOutline(type.name, createOutline(type));
  }

  @SuppressWarnings("ReferenceEquality")
  Member resolveMember(@Nullable ClassLoader loader, String owner, String key) {
    for (String name = owner; name != null; ) {
      Outline outline = getCachedOutline(name);
      if (outline == null) {
        outline = readOutline(loader, name); // Outside our lock, since the loader may take its own.
        cacheOutline(name, outline);
      }
      Member member = outline == MISSING ? UNKNOWN : outline.members().get(key);
      if (member != null) {
        return member;
      }
      name = outline.parent();
    }
    return CONSTANT;
  }

  private synchronized @Nullable Outline getCachedOutline(String name) {
    return outlines.get(name);
  }

  private synchronized void cacheOutline(String name, Outline outline) {
    outlines.put(name, outline);
  }

  private static Outline readOutline(@Nullable ClassLoader loader, String name) {
    String file = name.concat(".class");
    try (InputStream in =
        loader == null
            ? Object.class.getModule().getResourceAsStream(file)
            : loader.getResourceAsStream(file)) {
      if (in == null) {
        return MISSING;
      }
      ClassNode type = new ClassNode();
      new ClassReader(in).accept(type, ClassReader.SKIP_CODE | ClassReader.SKIP_DEBUG);
      return createOutline(type);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Outline createOutline(ClassNode type) {
    Map<String, Member> members = new HashMap<>();
    for (FieldNode field : type.fields) {
      members.put(field.name, new Member(type.name, field.access));
    }
    for (MethodNode method : type.methods) {
      if ((method.access & Opcodes.ACC_STATIC) != 0) {
        members.put(method.name.concat(method.desc), new Member(type.name, method.access));
      }
    }
    return new Outline(type.superName, members);
  }
}
