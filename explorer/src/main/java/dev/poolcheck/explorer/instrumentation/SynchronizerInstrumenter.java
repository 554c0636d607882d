package dev.poolcheck.explorer.instrumentation;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PROTECTED;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.GETFIELD;

import dev.poolcheck.explorer.runtime.CodeLocation;
import dev.poolcheck.explorer.runtime.OperationName;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;

/** Makes each call of a lock, condition, latch or semaphore one step on its queued synchronizer. */
final class SynchronizerInstrumenter {
  private SynchronizerInstrumenter() {}

  static void instrumentMethod(MethodEditor editor) {
    ClassNode type = editor.owner.type;
    MethodNode method = editor.method;
    if ((method.access & (ACC_PUBLIC | ACC_PROTECTED)) == 0
        || (method.access & ACC_STATIC) != 0
        || InstrumentationPolicy.startsWithAny(
            method.name, 0, "<", "new", "toString", "readLock", "writeLock")) {
      return;
    }
    InstructionBuilder entry = new InstructionBuilder().loadLocal(0);
    boolean reachesSynchronizer =
        type.name.contains("Queued")
            && !type.name.contains("$")
            && (method.access & ACC_FINAL) != 0;
    for (FieldNode field : type.fields) {
      if (field.name.equals("sync") || field.name.equals("this$0")) {
        entry.add(new FieldInsnNode(GETFIELD, type.name, field.name, field.desc));
        reachesSynchronizer = true;
      }
    }
    if (reachesSynchronizer) {
      boolean writes = !InstrumentationPolicy.startsWithAny(method.name, 0, "get", "is", "has");
      int locationId =
          editor.registerLocation(
              getLocationKind(type, method),
              OperationName.ofCall("", method.name),
              CodeLocation.ANY_FIELD,
              writes,
              Type.VOID_TYPE);
      entry.add(editor.callHook("enterSynchronizer", locationId));
      editor.wrapBody(entry, () -> editor.callHook("leaveSynchronizer"));
    }
  }

  private static CodeLocation.Kind getLocationKind(ClassNode type, MethodNode method) {
    if (method.name.startsWith("lock")) {
      return CodeLocation.Kind.ACQUIRE;
    }
    boolean underLock = method.name.equals("unlock") || type.name.endsWith("$ConditionObject");
    return underLock ? CodeLocation.Kind.RELEASE : CodeLocation.Kind.OTHER;
  }
}
