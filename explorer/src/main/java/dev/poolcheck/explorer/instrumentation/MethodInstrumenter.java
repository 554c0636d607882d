package dev.poolcheck.explorer.instrumentation;

import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNCHRONIZED;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.MONITORENTER;
import static org.objectweb.asm.Opcodes.MONITOREXIT;
import static org.objectweb.asm.Opcodes.NEW;

import dev.poolcheck.explorer.runtime.CodeLocation;
import dev.poolcheck.explorer.runtime.OperationName;
import java.util.HashSet;
import java.util.Set;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Instruments one method: its loops, monitors and handlers here, its accesses and calls elsewhere.
 */
final class MethodInstrumenter {
  private final MethodEditor editor;
  private final MethodNode method;
  private final boolean isIgnored;
  private final InstrumentationLevel level;

  MethodInstrumenter(ClassInstrumenter owner, MethodNode method, InstrumentationLevel level) {
    this.editor = new MethodEditor(owner, method);
    this.method = method;
    this.isIgnored =
        (level != InstrumentationLevel.NONE && method.name.equals("<clinit>"))
            || JdkPatches.isIgnored(owner.type.name, method);
    this.level =
        isIgnored && level != InstrumentationLevel.NONE ? InstrumentationLevel.THREAD_AWARE : level;
  }

  void instrumentMethod() {
    if (level.tracksVolatiles()) {
      new LoopInstrumenter(editor).instrumentLoops();
    }
    if (level != InstrumentationLevel.NONE) {
      instrumentInstructions();
    }
    if (level.tracksControlFlow()) {
      instrumentHandlers();
    }
    editor.line = findFirstLine();
    if (isIgnored) {
      editor.wrapBody(
          editor.callHook("enterIgnoredSection"), () -> editor.callHook("leaveIgnoredSection"));
    } else if (level == InstrumentationLevel.SYNCHRONIZER) {
      SynchronizerInstrumenter.instrumentMethod(editor);
    } else if (level.tracksMonitors() && (method.access & ACC_SYNCHRONIZED) != 0) {
      instrumentSynchronizedMethod();
    }
    editor.finish();
  }

  private void instrumentInstructions() {
    MemoryAccessInstrumenter accesses = new MemoryAccessInstrumenter(editor, level);
    CallInstrumenter calls = new CallInstrumenter(editor, level);
    Set<LabelNode> visitedLabels = new HashSet<>();
    // Until a constructor has called its parent's, "this" cannot be given to a hook.
    int unconstructed = method.name.equals("<init>") ? 1 : 0;
    for (int i = 0; i < editor.original.length; i++) {
      AbstractInsnNode instruction = editor.original[i];
      int opcode = instruction.getOpcode();
      if (instruction instanceof LineNumberNode number) {
        editor.line = number.line;
      } else if (instruction instanceof LabelNode label) {
        visitedLabels.add(label);
      } else if (instruction instanceof JumpInsnNode jump) {
        if (level.tracksControlFlow() && visitedLabels.contains(jump.label)) {
          editor.insertBefore(jump, editor.callHook("onLoopIteration"));
        }
      } else if (instruction instanceof FieldInsnNode field) {
        accesses.instrumentField(field, unconstructed == 0);
      } else if (instruction instanceof MethodInsnNode call) {
        unconstructed -= unconstructed > 0 && call.name.equals("<init>") ? 1 : 0;
        calls.instrumentCall(call, i);
      } else if (instruction instanceof InvokeDynamicInsnNode lambda) {
        CallRedirector.redirectMethodReference(editor, lambda);
      } else if (opcode == NEW) {
        unconstructed += unconstructed > 0 ? 1 : 0;
      } else if (opcode == MONITORENTER && level.tracksMonitors()) {
        editor.insertBefore(
            instruction,
            editor.callHook(
                "enterMonitor",
                registerMonitorLocation(OperandNameResolver.describeMonitor(editor, i))));
      } else if (opcode == MONITOREXIT && level.tracksMonitors()) {
        editor.insertBefore(
            instruction, editor.callHook("exitMonitor", registerMonitorLocation("")));
      } else {
        accesses.instrumentElement(instruction, i);
      }
    }
  }

  private int registerMonitorLocation(String name) {
    CodeLocation.Kind kind =
        level == InstrumentationLevel.ORDERING_ONLY
            ? CodeLocation.Kind.UNSCHEDULED
            : CodeLocation.Kind.OTHER;
    return editor.registerLocation(
        kind, OperationName.ofVariable(name), CodeLocation.ANY_FIELD, true, Type.VOID_TYPE);
  }

  /**
   * A loaded class cannot lose the modifier. So the method gives up the real monitor at once, and
   * takes it back at the last event for the JVM to release.
   */
  private void instrumentSynchronizedMethod() {
    boolean isStatic = (method.access & ACC_STATIC) != 0;
    String className = editor.owner.type.name;
    int locationId =
        registerMonitorLocation(
            isStatic ? OperandNameResolver.toSimpleName(className).concat(".class") : "this");
    int slot = editor.reserveMonitorSlot();
    InstructionBuilder entry =
        isStatic
            ? new InstructionBuilder().add(new LdcInsnNode(Type.getObjectType(className)))
            : new InstructionBuilder().loadLocal(0);
    entry.addOpcode(DUP).storeLocal(InstructionBuilder.OBJECT, slot).addOpcode(MONITOREXIT);
    entry.loadLocal(slot).add(editor.callHook("enterMonitor", locationId)).addOpcode(MONITORENTER);
    if (editor.line > 0) {
      LabelNode top = new LabelNode();
      entry =
          new InstructionBuilder().add(top).add(new LineNumberNode(editor.line, top)).add(entry);
    }
    editor.wrapBody(
        entry,
        () ->
            new InstructionBuilder()
                .loadLocal(slot)
                .add(editor.callHook("exitMonitor", locationId))
                .addOpcode(MONITOREXIT)
                .loadLocal(slot)
                .addOpcode(MONITORENTER));
  }

  private void instrumentHandlers() {
    Set<LabelNode> done = new HashSet<>();
    for (TryCatchBlockNode block : method.tryCatchBlocks) {
      if (done.add(block.handler)) {
        // The JDK's catch blocks unlink waiters, and then rethrow or return.
        boolean mayLoop = block.type != null && level != InstrumentationLevel.LIBRARY;
        instrumentHandler(
            block.handler, editor.callHook(mayLoop ? "onCatchEntry" : "onHandlerEntry"));
      }
    }
  }

  private void instrumentHandler(LabelNode handler, InstructionBuilder hook) {
    AbstractInsnNode first = handler;
    while (first.getOpcode() < 0) {
      first = first.getNext();
    }
    if (!(first instanceof VarInsnNode store) || store.getOpcode() != ASTORE) {
      editor.insertBefore(first, new InstructionBuilder().addOpcode(DUP).add(hook));
      return;
    }
    // A finally block covers its own first instruction. A call in that range prevents JIT
    // compilation.
    LabelNode stored = new LabelNode();
    for (TryCatchBlockNode block : method.tryCatchBlocks) {
      if (block.handler == handler && block.end == store.getNext()) {
        block.end = stored;
      }
    }
    editor.insertAfter(store, new InstructionBuilder().add(stored).loadLocal(store.var).add(hook));
  }

  private int findFirstLine() {
    for (AbstractInsnNode instruction : editor.original) {
      if (instruction instanceof LineNumberNode number) {
        return number.line;
      }
    }
    return 0;
  }
}
