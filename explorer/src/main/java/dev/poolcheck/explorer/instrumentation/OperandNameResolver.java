package dev.poolcheck.explorer.instrumentation;

import static org.objectweb.asm.Opcodes.AALOAD;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ARRAYLENGTH;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.DNEG;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.I2L;
import static org.objectweb.asm.Opcodes.I2S;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.IALOAD;
import static org.objectweb.asm.Opcodes.INEG;
import static org.objectweb.asm.Opcodes.INVOKEDYNAMIC;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.LXOR;
import static org.objectweb.asm.Opcodes.NEW;
import static org.objectweb.asm.Opcodes.SALOAD;

import dev.poolcheck.explorer.runtime.OperationName;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LocalVariableNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Recovers what the source calls an operand, by reading the instructions backwards. */
final class OperandNameResolver {
  private static final int UNKNOWN = -1;

  private OperandNameResolver() {}

  /** Such as {@code workers.size()}. */
  static OperationName describeCall(MethodEditor editor, MethodInsnNode call, int index) {
    int arguments = Type.getArgumentCount(call.desc);
    String type = toSimpleName(call.owner);
    String receiver =
        call.getOpcode() == INVOKESTATIC ? type : describeOperand(editor, index, arguments, type);
    // An offset's name is all that says which field Unsafe is touching.
    String offset =
        type.equals("Unsafe") && arguments >= 2
            ? describeOperand(editor, index, arguments - 2, "")
            : "";
    return new OperationName(receiver.equals("this") ? "" : receiver, call.name, offset, true);
  }

  static String describeMonitor(MethodEditor editor, int index) {
    return describeOperand(editor, index, 0, "…");
  }

  /** Names the value that has {@code depth} others above it before the instruction at the index. */
  static String describeOperand(MethodEditor editor, int index, int depth, String fallback) {
    int above = depth;
    for (int i = index - 1; i >= 0 && !(editor.original[i] instanceof FrameNode); i--) {
      AbstractInsnNode instruction = editor.original[i];
      int opcode = instruction.getOpcode();
      if (opcode < 0 || opcode == CHECKCAST) {
        continue;
      }
      if (opcode == DUP) {
        above = Math.max(0, above - 1);
        continue;
      }
      boolean pushes = !(opcode >= ISTORE && opcode <= ASTORE) && !returnsVoid(instruction);
      if (pushes && above == 0) {
        String name = describeResult(editor, i);
        return name == null ? fallback : name;
      }
      int pops = countPoppedOperands(instruction);
      if (pops == UNKNOWN) {
        break;
      }
      above += pops - (pushes ? 1 : 0);
    }
    return fallback;
  }

  static String toSimpleName(String className) {
    return className.substring(
        Math.max(className.lastIndexOf('/'), className.lastIndexOf('$')) + 1);
  }

  private static @Nullable String describeResult(MethodEditor editor, int index) {
    AbstractInsnNode instruction = editor.original[index];
    if (instruction instanceof FieldInsnNode field) {
      return field.name.startsWith("this$") ? "this" : field.name.replace("val$", "");
    } else if (instruction instanceof MethodInsnNode call) {
      return call.name.startsWith("access$") ? null : call.name.concat("()");
    } else if (instruction instanceof VarInsnNode load) {
      return describeLocal(editor, load.var, index);
    } else if (instruction.getOpcode() == AALOAD) {
      return describeOperand(editor, index, 1, "array").concat("[]");
    }
    return null;
  }

  private static @Nullable String describeLocal(MethodEditor editor, int slot, int index) {
    if (slot == 0 && (editor.method.access & ACC_STATIC) == 0) {
      return "this";
    }
    // The nearest scope to have opened is the one in force.
    for (int i = index; i >= 0; i--) {
      AbstractInsnNode instruction = editor.original[i];
      if (editor.method.localVariables != null && instruction.getOpcode() < 0) {
        for (LocalVariableNode local : editor.method.localVariables) {
          if (local.index == slot && local.start == instruction) {
            return local.name;
          }
        }
      } else if (instruction instanceof VarInsnNode store
          && store.getOpcode() == ASTORE
          && store.var == slot
          && editor.original[i - 1] instanceof FieldInsnNode field) {
        return field.name;
      }
    }
    return null;
  }

  private static boolean returnsVoid(AbstractInsnNode instruction) {
    return instruction instanceof MethodInsnNode call && call.desc.endsWith(")V");
  }

  private static int countPoppedOperands(AbstractInsnNode instruction) {
    int opcode = instruction.getOpcode();
    if (instruction instanceof MethodInsnNode call) {
      return Type.getArgumentCount(call.desc) + (opcode == INVOKESTATIC ? 0 : 1);
    } else if (opcode == INVOKEDYNAMIC) {
      return Type.getArgumentCount(((InvokeDynamicInsnNode) instruction).desc);
    } else if (isInRange(opcode, ACONST_NULL, ALOAD) || opcode == GETSTATIC || opcode == NEW) {
      return 0;
    } else if (isInRange(opcode, ISTORE, ASTORE)
        || isInRange(opcode, INEG, DNEG)
        || isInRange(opcode, I2L, I2S)
        || opcode == GETFIELD
        || opcode == ARRAYLENGTH) {
      return 1;
    }
    return isInRange(opcode, IALOAD, SALOAD) || isInRange(opcode, IADD, LXOR) ? 2 : UNKNOWN;
  }

  private static boolean isInRange(int opcode, int first, int last) {
    return opcode >= first && opcode <= last;
  }
}
