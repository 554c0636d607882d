package dev.poolcheck.explorer.instrumentation;

import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.DUP2;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.RETURN;

import dev.poolcheck.explorer.runtime.CodeLocation;
import dev.poolcheck.explorer.runtime.OperationName;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/**
 * Inserts code into one method and keeps its locals and frames right. Frames are extended and never
 * computed, as that would load classes.
 */
final class MethodEditor {
  private static final int EXTRA_STACK = 6;

  final ClassInstrumenter owner;
  final MethodNode method;

  /** The instructions as they were before any edit. */
  final AbstractInsnNode[] original;

  /** The source line of the current instruction. */
  int line;

  // New locals: the scheduled thread, a synchronized method's monitor, and spilled operands.
  private final int threadSlot;
  private final int monitorSlot;
  private final int scratchSlot;
  private boolean usesThread;
  private boolean usesMonitor;

  MethodEditor(ClassInstrumenter owner, MethodNode method) {
    this.owner = owner;
    this.method = method;
    original = method.instructions.toArray();
    threadSlot = method.maxLocals;
    monitorSlot = threadSlot + 1;
    scratchSlot = threadSlot + 2;
  }

  void insertBefore(AbstractInsnNode instruction, InstructionBuilder code) {
    method.instructions.insertBefore(instruction, code.list);
  }

  void insertAfter(AbstractInsnNode instruction, InstructionBuilder code) {
    method.instructions.insert(instruction, code.list);
  }

  int registerLocation(
      CodeLocation.Kind kind, OperationName name, int field, boolean writes, Type value) {
    char type = value.getDescriptor().charAt(0);
    return new CodeLocation(kind, owner.getSourceFile(), line, name, field, writes, type)
        .register();
  }

  /** Calls a hook whose last parameter is the managed thread. */
  InstructionBuilder callHook(String name) {
    usesThread = true;
    return new InstructionBuilder().loadLocal(threadSlot).callHook(name);
  }

  /** Calls a hook whose last parameters are the managed thread and a location id. */
  InstructionBuilder callHook(String name, int locationId) {
    usesThread = true;
    return new InstructionBuilder().loadLocal(threadSlot).pushConstant(locationId).callHook(name);
  }

  /** Reports the value on top of the stack, and leaves it there. */
  InstructionBuilder reportValue(Type type, int locationId) {
    return switch (type.getSort()) {
      case Type.VOID, Type.FLOAT, Type.DOUBLE ->
          new InstructionBuilder().addOpcode(ACONST_NULL).add(callHook("onValue", locationId));
      case Type.OBJECT, Type.ARRAY ->
          new InstructionBuilder().addOpcode(DUP).add(callHook("onValue", locationId));
      case Type.LONG ->
          new InstructionBuilder().addOpcode(DUP2).add(callHook("onLongValue", locationId));
      default -> new InstructionBuilder().addOpcode(DUP).add(callHook("onIntValue", locationId));
    };
  }

  /** Stores operands of {@code types} in locals, to expose the operand below them. */
  InstructionBuilder spillOperands(Type... types) {
    InstructionBuilder code = new InstructionBuilder();
    int slot = scratchSlot;
    for (Type type : types) {
      slot += type.getSize();
    }
    method.maxLocals = Math.max(method.maxLocals, slot);
    for (int i = types.length - 1; i >= 0; i--) {
      slot -= types[i].getSize();
      code.storeLocal(types[i], slot);
    }
    return code;
  }

  /** Pushes the first values of the last {@link #spillOperands}. */
  InstructionBuilder reloadOperands(Type... types) {
    InstructionBuilder code = new InstructionBuilder();
    int slot = scratchSlot;
    for (Type type : types) {
      code.loadLocal(type, slot);
      slot += type.getSize();
    }
    return code;
  }

  /** The local in which a synchronized method keeps its monitor. It must be set on entry. */
  int reserveMonitorSlot() {
    usesMonitor = true;
    return monitorSlot;
  }

  /** Runs {@code entry} first and {@code exit} last, however the method ends. */
  void wrapBody(InstructionBuilder entry, Supplier<InstructionBuilder> exit) {
    for (AbstractInsnNode instruction : original) {
      if (instruction.getOpcode() >= IRETURN && instruction.getOpcode() <= RETURN) {
        insertBefore(instruction, exit.get());
      }
    }
    LabelNode start = new LabelNode();
    LabelNode handler = new LabelNode();
    method.instructions.insert(entry.add(start).list);
    InstructionBuilder tail = new InstructionBuilder().add(handler);
    if (owner.hasFrames()) {
      Object[] stack = {"java/lang/Throwable"};
      tail.add(new FrameNode(Opcodes.F_NEW, 0, new Object[0], 1, stack));
    }
    method.instructions.add(tail.add(exit.get()).addOpcode(ATHROW).list);
    method.tryCatchBlocks.add(new TryCatchBlockNode(start, handler, handler, null));
  }

  void finish() {
    method.maxStack += EXTRA_STACK;
    if (!usesThread) {
      return;
    }
    method.maxLocals = Math.max(method.maxLocals, scratchSlot);
    method.instructions.insert(
        new InstructionBuilder()
            .callHook("getScheduledThread")
            .storeLocal(InstructionBuilder.OBJECT, threadSlot)
            .list);
    for (AbstractInsnNode instruction : method.instructions) {
      if (instruction instanceof FrameNode frame) {
        frame.local = withNewLocals(frame.local);
      }
    }
  }

  private List<Object> withNewLocals(List<Object> old) {
    List<Object> locals = new ArrayList<>(old);
    int slots = 0;
    for (Object local : old) {
      slots += Opcodes.LONG.equals(local) || Opcodes.DOUBLE.equals(local) ? 2 : 1;
    }
    for (; slots < threadSlot; slots++) {
      locals.add(Opcodes.TOP);
    }
    locals.add(InstructionBuilder.MANAGED_THREAD);
    if (usesMonitor) {
      locals.add(InstructionBuilder.OBJECT.getInternalName());
    }
    return locals;
  }
}
