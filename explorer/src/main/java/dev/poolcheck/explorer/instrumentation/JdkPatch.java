package dev.poolcheck.explorer.instrumentation;

import static org.objectweb.asm.Opcodes.ACC_NATIVE;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ARETURN;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.F_NEW;
import static org.objectweb.asm.Opcodes.ICONST_1;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFLT;
import static org.objectweb.asm.Opcodes.IFNULL;
import static org.objectweb.asm.Opcodes.INTEGER;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.LRETURN;
import static org.objectweb.asm.Opcodes.NOP;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.RETURN;

import dev.poolcheck.explorer.runtime.JdkMethodReplacements;
import dev.poolcheck.explorer.runtime.ReplacementTable;
import dev.poolcheck.explorer.runtime.ThreadHooks;
import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * One change to the methods of a JDK class.
 *
 * @param methodPrefix selects the methods whose name and descriptor start with it
 * @param hook a method of {@link ThreadHooks}, if {@code kind} needs one
 * @param slots the locals that a prepended hook takes
 */
record JdkPatch(String owner, String methodPrefix, Kind kind, String hook, List<Integer> slots) {
  enum Kind {
    /** Calls the hook first, and returns at once if its result says so. */
    PREPEND,
    /** Passes the new thread's id through the hook. */
    FILTER_THREAD_ID,
    /** Passes the {@code long} result through the hook. */
    FILTER_RESULT,
    /** Redirects the calls that read the clock. */
    VIRTUAL_TIME,
    /** Makes the calling execution inconclusive. */
    UNMODELLED,
    /** Runs as an ignored section. {@link MethodInstrumenter} applies this. */
    IGNORE,
    /** Has its own level in {@link JdkPatches#getMethodLevel}. */
    METHOD_LEVEL
  }

  boolean matches(MethodNode method) {
    return (method.access & ACC_NATIVE) == 0
        && method.name.concat(method.desc).startsWith(methodPrefix);
  }

  /** Throws {@code IllegalStateException} if {@code type} has nothing to patch. */
  void applyTo(ClassNode type) {
    boolean hasTarget = false;
    for (MethodNode method : type.methods) {
      hasTarget |= matches(method) && applyTo(method);
    }
    if (!hasTarget) {
      throw new IllegalStateException(
          String.join(
              "", "JDK patch has no target: kind=", kind.name(), ", method=", getTargetName()));
    }
  }

  private boolean applyTo(MethodNode method) {
    switch (kind) {
      case PREPEND -> prependHook(method);
      case UNMODELLED -> {
        InstructionBuilder name =
            new InstructionBuilder()
                .add(
                    new LdcInsnNode(
                        OperandNameResolver.toSimpleName(owner).concat(".").concat(method.name)));
        method.instructions.insert(name.callStatic(ThreadHooks.class, "reportUnmodelledCall").list);
      }
      case FILTER_THREAD_ID, FILTER_RESULT, VIRTUAL_TIME -> {
        boolean hasTarget = false;
        for (AbstractInsnNode instruction : method.instructions.toArray()) {
          hasTarget |= patchInstruction(method, instruction);
        }
        return hasTarget;
      }
      case IGNORE, METHOD_LEVEL -> {}
    }
    return true;
  }

  private String getTargetName() {
    return owner.replace('/', '.').concat(".").concat(methodPrefix);
  }

  private boolean patchInstruction(MethodNode method, AbstractInsnNode instruction) {
    if (kind == Kind.VIRTUAL_TIME) {
      if (instruction.getOpcode() == INVOKESTATIC
          && instruction instanceof MethodInsnNode call
          && call.name.contains("Time")
          && ReplacementTable.findStaticName(call.owner, call.name) != null) {
        call.owner = Type.getInternalName(JdkMethodReplacements.class);
        return true;
      }
      return false;
    }
    boolean isTarget =
        kind == Kind.FILTER_RESULT
            ? instruction.getOpcode() == LRETURN
            : instruction.getOpcode() == PUTFIELD
                && ((FieldInsnNode) instruction).name.equals("tid");
    if (isTarget) {
      method.instructions.insertBefore(
          instruction, new InstructionBuilder().callStatic(ThreadHooks.class, hook).list);
    }
    return isTarget;
  }

  private void prependHook(MethodNode method) {
    String descriptor = InstructionBuilder.findDescriptor(ThreadHooks.class, hook);
    Type[] parameters = Type.getArgumentTypes(descriptor);
    InstructionBuilder code = new InstructionBuilder();
    for (int index = 0; index < parameters.length; index++) {
      code.loadLocal(parameters[index], slots.get(index));
    }
    code.callStatic(ThreadHooks.class, hook);
    Type result = Type.getReturnType(descriptor);
    LabelNode body = new LabelNode();
    if (result.getSort() == Type.BOOLEAN) {
      code.add(new JumpInsnNode(IFEQ, body));
      code.add(
          method.desc.endsWith("V")
              ? new InstructionBuilder().addOpcode(RETURN)
              : new InstructionBuilder().addOpcode(ICONST_1).addOpcode(IRETURN));
      code.add(body).add(createEntryFrame(method)).addOpcode(NOP);
    } else if (result.getSort() == Type.INT) {
      code.addOpcode(DUP).add(new JumpInsnNode(IFLT, body)).addOpcode(IRETURN);
      code.add(body).add(createEntryFrame(method, INTEGER)).addOpcode(POP);
    } else if (result.getSort() >= Type.ARRAY) {
      code.addOpcode(DUP).add(new JumpInsnNode(IFNULL, body)).addOpcode(ARETURN);
      code.add(body).add(createEntryFrame(method, result.getInternalName())).addOpcode(POP);
    }
    method.instructions.insert(code.list);
  }

  /** The patched methods take only references, ints and booleans. */
  private FrameNode createEntryFrame(MethodNode method, Object... stack) {
    List<Object> locals = new ArrayList<>();
    if ((method.access & ACC_STATIC) == 0) {
      locals.add(owner);
    }
    for (Type argument : Type.getArgumentTypes(method.desc)) {
      locals.add(argument.getSort() < Type.ARRAY ? INTEGER : argument.getInternalName());
    }
    return new FrameNode(F_NEW, locals.size(), locals.toArray(), stack.length, stack);
  }
}
