package dev.poolcheck.explored;

import static dev.poolcheck.explored.ExplorerTestSupport.collectOutcomes;
import static dev.poolcheck.explored.ExplorerTestSupport.runConcurrently;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Instruments generated classes: an old class file version, and an oversized method. */
class InstrumentationTest {
  private static final String NAME = "Generated";

  @Test
  void java1ClassWithSubroutinesIsInstrumented() {
    assertThat(collectOutcomes(100, stage -> incrementTwice(createJavaOneCounter(0))))
        .containsExactly("1", "2");
    assertThat(
            collectOutcomes(
                100, stage -> incrementTwice(createJavaOneCounter(Opcodes.ACC_SYNCHRONIZED))))
        .containsExactly("2");
  }

  private static int incrementTwice(Runnable counter) throws Exception {
    runConcurrently(counter::run, counter::run);
    return counter.getClass().getField("count").getInt(null);
  }

  private static Runnable createJavaOneCounter(int modifier) throws Exception {
    return generateRunnable(
        Opcodes.V1_1,
        modifier,
        code -> {
          Label subroutine = new Label();
          code.visitJumpInsn(Opcodes.JSR, subroutine);
          code.visitInsn(Opcodes.RETURN);
          code.visitLabel(subroutine);
          code.visitVarInsn(Opcodes.ASTORE, 0);
          emitIncrement(code);
          code.visitVarInsn(Opcodes.RET, 0);
        });
  }

  /** Its one method fits the JVM's limit, but not with hooks. */
  static Runnable createOversizedRunnable() throws Exception {
    return generateRunnable(
        Opcodes.V17,
        0,
        code -> {
          for (int i = 0; i < 7_000; i++) {
            emitIncrement(code);
          }
          code.visitInsn(Opcodes.RETURN);
        });
  }

  private static void emitIncrement(MethodVisitor code) {
    code.visitFieldInsn(Opcodes.GETSTATIC, NAME, "count", "I");
    code.visitInsn(Opcodes.ICONST_1);
    code.visitInsn(Opcodes.IADD);
    code.visitFieldInsn(Opcodes.PUTSTATIC, NAME, "count", "I");
  }

  /** A Runnable that calls a static method with this body. */
  private static Runnable generateRunnable(int version, int modifier, Consumer<MethodVisitor> body)
      throws Exception {
    int open = Opcodes.ACC_PUBLIC;
    ClassWriter type = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    type.visit(version, open, NAME, null, "java/lang/Object", new String[] {"java/lang/Runnable"});
    type.visitField(open | Opcodes.ACC_STATIC | Opcodes.ACC_VOLATILE, "count", "I", null, null);
    addMethod(type, Opcodes.ACC_STATIC | modifier, "work", body);
    addMethod(
        type,
        open,
        "<init>",
        code -> {
          code.visitVarInsn(Opcodes.ALOAD, 0);
          code.visitMethodInsn(Opcodes.INVOKESPECIAL, "java/lang/Object", "<init>", "()V", false);
          code.visitInsn(Opcodes.RETURN);
        });
    addMethod(
        type,
        open,
        "run",
        code -> {
          code.visitMethodInsn(Opcodes.INVOKESTATIC, NAME, "work", "()V", false);
          code.visitInsn(Opcodes.RETURN);
        });
    return (Runnable) new Loader().define(type.toByteArray()).getConstructor().newInstance();
  }

  private static void addMethod(
      ClassWriter type, int access, String name, Consumer<MethodVisitor> body) {
    MethodVisitor code = type.visitMethod(access, name, "()V", null, null);
    body.accept(code);
    code.visitMaxs(0, 0);
  }

  private static final class Loader extends ClassLoader {
    Loader() {
      super(getPlatformClassLoader());
    }

    Class<?> define(byte[] bytes) {
      return defineClass(null, bytes, 0, bytes.length);
    }
  }
}
