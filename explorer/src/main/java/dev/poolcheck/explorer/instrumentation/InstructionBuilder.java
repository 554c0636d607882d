package dev.poolcheck.explorer.instrumentation;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.poolcheck.explorer.runtime.Hooks;
import dev.poolcheck.explorer.runtime.ManagedThread;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.Map;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Builds a sequence of bytecode instructions. */
final class InstructionBuilder {
  static final String MANAGED_THREAD = Type.getInternalName(ManagedThread.class);
  static final Type OBJECT = Type.getType(Object.class);

  @GuardedBy("InstructionBuilder.class")
  private static final Map<Class<?>, Map<String, String>> DESCRIPTORS = new HashMap<>();

  final InsnList list = new InsnList();

  InstructionBuilder add(AbstractInsnNode instruction) {
    list.add(instruction);
    return this;
  }

  InstructionBuilder add(InstructionBuilder more) {
    list.add(more.list);
    return this;
  }

  InstructionBuilder addOpcode(int opcode) {
    return add(new InsnNode(opcode));
  }

  InstructionBuilder pushConstant(int value) {
    return add(
        value <= Short.MAX_VALUE ? new IntInsnNode(Opcodes.SIPUSH, value) : new LdcInsnNode(value));
  }

  InstructionBuilder loadLocal(int slot) {
    return loadLocal(OBJECT, slot);
  }

  InstructionBuilder loadLocal(Type type, int slot) {
    return add(new VarInsnNode(type.getOpcode(Opcodes.ILOAD), slot));
  }

  InstructionBuilder storeLocal(Type type, int slot) {
    return add(new VarInsnNode(type.getOpcode(Opcodes.ISTORE), slot));
  }

  /** Calls the one method of {@link Hooks} that has this name. */
  InstructionBuilder callHook(String name) {
    return callStatic(Hooks.class, name);
  }

  InstructionBuilder callStatic(Class<?> owner, String name) {
    String descriptor = findDescriptor(owner, name);
    return add(
        new MethodInsnNode(Opcodes.INVOKESTATIC, Type.getInternalName(owner), name, descriptor));
  }

  static synchronized String findDescriptor(Class<?> owner, String name) {
    Map<String, String> ofOwner = DESCRIPTORS.get(owner);
    if (ofOwner == null) {
      ofOwner = new HashMap<>();
      for (Method method : owner.getDeclaredMethods()) {
        ofOwner.put(method.getName(), Type.getMethodDescriptor(method));
      }
      DESCRIPTORS.put(owner, ofOwner);
    }
    String descriptor = ofOwner.get(name);
    if (descriptor == null) {
      throw new IllegalArgumentException(
          "No such hook: owner=" + owner.getName() + ", name=" + name);
    }
    return descriptor;
  }
}
