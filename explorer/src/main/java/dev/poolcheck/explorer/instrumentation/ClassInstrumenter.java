package dev.poolcheck.explorer.instrumentation;

import dev.poolcheck.explorer.instrumentation.MemberResolver.Member;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** Instruments one class. It adds and removes no member, as retransformation requires. */
final class ClassInstrumenter {
  final ClassNode type = new ClassNode();
  private final ClassReader reader;
  private final InstrumentationLevel level;
  private final @Nullable ClassLoader loader;
  private final MemberResolver resolver;

  ClassInstrumenter(
      byte[] bytes,
      InstrumentationLevel level,
      @Nullable ClassLoader loader,
      MemberResolver resolver) {
    this.reader = new ClassReader(bytes);
    this.level = level;
    this.loader = loader;
    this.resolver = resolver;
  }

  static String readClassName(byte[] bytes) {
    return new ClassReader(bytes).getClassName();
  }

  byte[] instrumentClass() {
    reader.accept(type, ClassReader.EXPAND_FRAMES);
    resolver.addClass(type);
    if (getMajorVersion() < Opcodes.V1_5) {
      type.version = Opcodes.V1_5; // The first that can name a class as a constant.
    }
    JdkPatches.applyTo(type);
    for (MethodNode method : type.methods) {
      if (method.instructions.size() > 0) {
        new MethodInstrumenter(
                this, method, JdkPatches.getMethodLevel(type.name, method.name, level))
            .instrumentMethod();
      }
    }
    ClassWriter writer = new ClassWriter(reader, 0);
    type.accept(writer);
    return writer.toByteArray();
  }

  boolean hasFrames() {
    return getMajorVersion() >= Opcodes.V1_6;
  }

  private int getMajorVersion() {
    return type.version & 0xFFFF;
  }

  Member resolveMember(String owner, String key) {
    return resolver.resolveMember(loader, owner, key);
  }

  /** Without debug information, derives the file name from the top-level class name. */
  String getSourceFile() {
    if (type.sourceFile != null) {
      return type.sourceFile;
    }
    String simple = type.name.substring(type.name.lastIndexOf('/') + 1);
    int nested = simple.indexOf('$');
    return (nested > 0 ? simple.substring(0, nested) : simple).concat(".java");
  }
}
