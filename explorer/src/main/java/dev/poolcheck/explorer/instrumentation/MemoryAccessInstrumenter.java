package dev.poolcheck.explorer.instrumentation;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_VOLATILE;
import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.DUP2;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.IALOAD;
import static org.objectweb.asm.Opcodes.IASTORE;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.PUTSTATIC;
import static org.objectweb.asm.Opcodes.SALOAD;
import static org.objectweb.asm.Opcodes.SASTORE;

import dev.poolcheck.explorer.instrumentation.MemberResolver.Member;
import dev.poolcheck.explorer.runtime.CodeLocation;
import dev.poolcheck.explorer.runtime.OperationName;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;

/** Instruments the reads and writes of fields and array elements. */
final class MemoryAccessInstrumenter {
  /** In the order of the array opcodes. */
  private static final Type[] ELEMENT_TYPES = {
    Type.INT_TYPE,
    Type.LONG_TYPE,
    Type.FLOAT_TYPE,
    Type.DOUBLE_TYPE,
    InstructionBuilder.OBJECT,
    Type.BYTE_TYPE,
    Type.CHAR_TYPE,
    Type.SHORT_TYPE
  };

  private final MethodEditor editor;
  private final InstrumentationLevel level;

  MemoryAccessInstrumenter(MethodEditor editor, InstrumentationLevel level) {
    this.editor = editor;
    this.level = level;
  }

  void instrumentField(FieldInsnNode access, boolean constructed) {
    if (!level.tracksVolatiles()) {
      return;
    }
    int opcode = access.getOpcode();
    Member field = editor.owner.resolveMember(access.owner, access.name);
    boolean isVolatile = field.hasFlag(ACC_VOLATILE);
    boolean isInitialization =
        opcode == PUTFIELD
            && editor.method.name.equals("<init>")
            && access.owner.equals(editor.owner.type.name);
    boolean seen =
        isVolatile
            ? constructed || !isInitialization
            : level == InstrumentationLevel.SUBJECT
                && !field.hasFlag(ACC_FINAL)
                && !isInitialization;
    if (!seen) {
      return;
    }
    boolean writes = opcode == PUTFIELD || opcode == PUTSTATIC;
    Type type = Type.getType(access.desc);
    int id = access.name.hashCode() & Integer.MAX_VALUE;
    int locationId =
        editor.registerLocation(
            CodeLocation.Kind.FIELD, OperationName.ofVariable(access.name), id, writes, type);
    String hook =
        isInitialization
            ? "beforeOrderingAccess"
            : isVolatile ? "beforeVolatileAccess" : "beforePlainAccess";
    InstructionBuilder hookCall =
        new InstructionBuilder()
            .addOpcode(opcode == GETSTATIC || opcode == PUTSTATIC ? ACONST_NULL : DUP)
            .add(editor.callHook(hook, locationId));
    insertHooks(access, hookCall, writes, type, locationId);
  }

  /** Does nothing to an instruction that is not an array's load or store. */
  void instrumentElement(AbstractInsnNode access, int index) {
    int opcode = access.getOpcode();
    boolean writes = opcode >= IASTORE && opcode <= SASTORE;
    if (level != InstrumentationLevel.SUBJECT
        || !(writes || (opcode >= IALOAD && opcode <= SALOAD))) {
      return;
    }
    Type type = ELEMENT_TYPES[opcode - (writes ? IASTORE : IALOAD)];
    String label =
        OperandNameResolver.describeOperand(editor, index, writes ? 2 : 1, "array").concat("[]");
    int locationId =
        editor.registerLocation(
            CodeLocation.Kind.FIELD,
            OperationName.ofVariable(label),
            CodeLocation.ANY_FIELD,
            writes,
            type);
    insertHooks(
        access,
        new InstructionBuilder()
            .addOpcode(DUP2)
            .add(editor.callHook("beforeElementAccess", locationId)),
        writes,
        type,
        locationId);
  }

  private void insertHooks(
      AbstractInsnNode access,
      InstructionBuilder hookCall,
      boolean writes,
      Type type,
      int locationId) {
    InstructionBuilder before =
        writes
            ? editor.spillOperands(type).add(hookCall).add(editor.reloadOperands(type))
            : hookCall;
    if (level == InstrumentationLevel.SUBJECT && writes) {
      before.add(editor.reportValue(type, locationId));
    } else if (level == InstrumentationLevel.SUBJECT) {
      editor.insertAfter(access, editor.reportValue(type, locationId));
    }
    editor.insertBefore(access, before);
  }
}
