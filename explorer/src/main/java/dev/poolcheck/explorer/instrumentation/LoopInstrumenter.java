package dev.poolcheck.explorer.instrumentation;

import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.DUP2;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFLE;
import static org.objectweb.asm.Opcodes.IF_ICMPEQ;
import static org.objectweb.asm.Opcodes.IF_ICMPLE;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.LCMP;

import dev.poolcheck.explorer.runtime.CodeLocation;
import dev.poolcheck.explorer.runtime.OperationName;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Reports the values inside a method's loops that can show progress towards an exit. */
final class LoopInstrumenter {
  private final MethodEditor editor;
  private final AbstractInsnNode[] original;

  LoopInstrumenter(MethodEditor editor) {
    this.editor = editor;
    this.original = editor.original;
  }

  void instrumentLoops() {
    BitSet inLoop = new BitSet();
    Map<LabelNode, Integer> labelIndexes = new HashMap<>();
    for (int index = 0; index < original.length; index++) {
      if (original[index] instanceof LabelNode label) {
        labelIndexes.put(label, index);
      } else if (original[index] instanceof JumpInsnNode jump) {
        Integer headerIndex = labelIndexes.get(jump.label);
        if (headerIndex != null) {
          inLoop.set(headerIndex, index + 1);
        }
      }
    }
    for (int index = inLoop.nextSetBit(0); index >= 0; index = inLoop.nextSetBit(index + 1)) {
      instrumentInstruction(index);
    }
  }

  private void instrumentInstruction(int index) {
    AbstractInsnNode instruction = original[index];
    int opcode = instruction.getOpcode();
    if (opcode >= IF_ICMPEQ && opcode <= IF_ICMPLE) {
      addSample(instruction, new InstructionBuilder().addOpcode(DUP2), "compareInts");
    } else if (opcode >= IFEQ && opcode <= IFLE && !isFlag(original[index - 1])) {
      addSample(
          instruction, new InstructionBuilder().addOpcode(DUP).addOpcode(ICONST_0), "compareInts");
    } else if (opcode == LCMP) {
      Type[] operands = {Type.LONG_TYPE, Type.LONG_TYPE};
      InstructionBuilder copy =
          editor
              .spillOperands(operands)
              .add(editor.reloadOperands(operands))
              .add(editor.reloadOperands(operands));
      addSample(instruction, copy, "compareLongs");
    } else if (instruction instanceof MethodInsnNode call && isIteratorAdvance(call)) {
      addSample(instruction, new InstructionBuilder().addOpcode(DUP), "advanceIterator");
    } else if (opcode == ASTORE && isTraversal(index)) {
      addSample(instruction, new InstructionBuilder().addOpcode(DUP), "visitNode");
    }
  }

  private void addSample(AbstractInsnNode instruction, InstructionBuilder operands, String hook) {
    int locationId =
        editor.registerLocation(
            CodeLocation.Kind.OTHER,
            OperationName.NONE,
            CodeLocation.ANY_FIELD,
            false,
            Type.VOID_TYPE);
    editor.insertBefore(instruction, operands.add(editor.callHook(hook, locationId)));
  }

  /** Whether {@code producer} pushes a boolean or a sign, which cannot converge. */
  private static boolean isFlag(AbstractInsnNode producer) {
    return producer.getOpcode() == LCMP
        || (producer instanceof MethodInsnNode call && call.desc.endsWith(")Z"));
  }

  private static boolean isIteratorAdvance(MethodInsnNode call) {
    return call.getOpcode() != INVOKESTATIC
        && call.owner.endsWith("Iterator")
        && call.name.equals("next")
        && call.desc.startsWith("()");
  }

  /** Matches {@code node = node.next} and {@code node = node.getNext()}. */
  private boolean isTraversal(int storeIndex) {
    int linkIndex = storeIndex - (original[storeIndex - 1].getOpcode() == CHECKCAST ? 2 : 1);
    AbstractInsnNode link = original[linkIndex];
    boolean followsLink =
        link.getOpcode() == GETFIELD
            || (link instanceof MethodInsnNode call && call.desc.startsWith("()"));
    return followsLink
        && original[linkIndex - 1] instanceof VarInsnNode load
        && load.getOpcode() == ALOAD
        && load.var == ((VarInsnNode) original[storeIndex]).var;
  }
}
