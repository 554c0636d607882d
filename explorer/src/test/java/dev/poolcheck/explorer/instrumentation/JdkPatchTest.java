package dev.poolcheck.explorer.instrumentation;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;

class JdkPatchTest {
  private static void applyPatch(String methodPrefix, JdkPatch.Kind kind) {
    ClassNode type = new ClassNode();
    type.visitMethod(Opcodes.ACC_NATIVE, "isAlive", "()Z", null, null);
    type.visitMethod(0, "getUptime", "()V", null, null).visitInsn(Opcodes.RETURN);
    new JdkPatch("java/lang/Thread", methodPrefix, kind, "", List.of()).applyTo(type);
  }

  @Test
  void missingMethodNativeMethodAndMissingInstructionFail() {
    assertThatThrownBy(() -> applyPatch("start(", JdkPatch.Kind.PREPEND))
        .hasMessage("JDK patch has no target: kind=PREPEND, method=java.lang.Thread.start(");
    assertThatThrownBy(() -> applyPatch("isAlive(", JdkPatch.Kind.PREPEND))
        .hasMessageContaining("no target");
    assertThatThrownBy(() -> applyPatch("getUptime(", JdkPatch.Kind.FILTER_RESULT))
        .hasMessageContaining("no target");
  }
}
