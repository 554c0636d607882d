package dev.poolcheck.explorer.instrumentation;

import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.H_INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.SWAP;

import dev.poolcheck.explorer.runtime.JdkMethodReplacements;
import dev.poolcheck.explorer.runtime.ReplacementTable;
import dev.poolcheck.explorer.runtime.SeededRandom;
import dev.poolcheck.explorer.runtime.ThreadHooks;
import java.lang.invoke.LambdaMetafactory;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * Redirects calls of, and method references to, the methods that have {@link
 * JdkMethodReplacements}.
 */
final class CallRedirector {
  private static final String REPLACEMENTS = Type.getInternalName(JdkMethodReplacements.class);
  private static final String THREAD = "java/lang/Thread";
  private static final String RANDOM = "java/util/Random";

  private CallRedirector() {}

  static void redirectCall(MethodEditor editor, MethodInsnNode call) {
    if (call.name.equals("<init>")) {
      seedRandom(editor, call);
    } else if (call.name.equals("currentCarrierThread") && call.owner.endsWith("JavaLangAccess")) {
      editor.insertAfter(
          call, new InstructionBuilder().callStatic(ThreadHooks.class, "toLogicalThread"));
    } else {
      boolean isStatic = call.getOpcode() == INVOKESTATIC;
      Handle replacement =
          findReplacement(editor.owner, call.owner, call.name, call.desc, isStatic);
      if (replacement != null) {
        call.setOpcode(INVOKESTATIC);
        call.owner = REPLACEMENTS;
        call.name = replacement.getName();
        call.desc = replacement.getDesc();
        call.itf = false;
      }
    }
  }

  /** Redirects a reflective call, or the result of a method handle lookup, at run time. */
  static void redirectReflection(MethodEditor editor, MethodInsnNode call) {
    if (call.owner.equals("java/lang/reflect/Method") && call.name.equals("invoke")) {
      Type[] operands = Type.getArgumentTypes(call.desc);
      InstructionBuilder code =
          editor.spillOperands(operands).addOpcode(DUP).add(editor.reloadOperands(operands));
      code.callStatic(ReplacementTable.class, "redirectArguments"); // method, arguments
      code.addOpcode(SWAP).callStatic(ReplacementTable.class, "redirectMethod").addOpcode(SWAP);
      editor.insertBefore(call, code.add(editor.reloadOperands(operands[0])).addOpcode(SWAP));
    } else if (call.owner.equals("java/lang/invoke/MethodHandles$Lookup")
        && (call.name.equals("findStatic")
            || call.name.equals("findVirtual")
            || call.name.equals("unreflect"))) {
      editor.insertAfter(
          call, new InstructionBuilder().callStatic(ReplacementTable.class, "redirectHandle"));
    }
  }

  static void redirectMethodReference(MethodEditor editor, InvokeDynamicInsnNode lambda) {
    if (!lambda.bsm.getOwner().equals("java/lang/invoke/LambdaMetafactory")
        || !(lambda.bsmArgs[1] instanceof Handle target)) {
      return;
    }
    boolean isStatic = target.getTag() == H_INVOKESTATIC;
    Handle replacement =
        findReplacement(
            editor.owner, target.getOwner(), target.getName(), target.getDesc(), isStatic);
    if (replacement == null) {
      return;
    }
    if (lambda.bsm.getName().equals("altMetafactory")
        && ((Integer) lambda.bsmArgs[3] & LambdaMetafactory.FLAG_SERIALIZABLE) != 0) {
      // Deserialization finds the reference by its target's name, so the target must stay.
      InstructionBuilder report = new InstructionBuilder().add(new LdcInsnNode(target.getName()));
      editor.insertBefore(
          lambda, report.callStatic(ThreadHooks.class, "reportSerializableReference"));
      return;
    }
    lambda.bsmArgs[1] = replacement;
    if (!isStatic && Type.getArgumentCount(lambda.desc) == 1) {
      // A bound receiver must have exactly the type of the parameter that now takes it.
      Type receiver = Type.getArgumentTypes(replacement.getDesc())[0];
      lambda.desc = Type.getMethodDescriptor(Type.getReturnType(lambda.desc), receiver);
    }
  }

  private static @Nullable Handle findReplacement(
      ClassInstrumenter in, String owner, String name, String descriptor, boolean isStatic) {
    String replacement =
        isStatic
            ? findStaticReplacement(in, owner, name, descriptor)
            : ReplacementTable.findInstanceName(owner, name, descriptor);
    if (replacement == null) {
      return null;
    }
    boolean typed = ReplacementTable.hasTypedReceiver(replacement);
    String withReceiver =
        isStatic
            ? descriptor
            : "(L"
                .concat(typed ? owner : "java/lang/Object")
                .concat(";")
                .concat(descriptor.substring(1));
    return new Handle(H_INVOKESTATIC, REPLACEMENTS, replacement, withReceiver, false);
  }

  private static @Nullable String findStaticReplacement(
      ClassInstrumenter in, String owner, String name, String descriptor) {
    // A subclass of Thread calls its static methods under its own name.
    boolean isInherited =
        !owner.equals(THREAD)
            && ReplacementTable.findStaticName(THREAD, name) != null
            && in.resolveMember(owner, name.concat(descriptor)).declarer().equals(THREAD);
    return ReplacementTable.findStaticName(isInherited ? THREAD : owner, name);
  }

  private static void seedRandom(MethodEditor editor, MethodInsnNode call) {
    boolean random = call.owner.equals(RANDOM);
    if (!call.desc.equals("()V") || !(random || call.owner.equals("java/util/SplittableRandom"))) {
      return;
    }
    AbstractInsnNode previous = call.getPrevious();
    if (random
        && previous.getOpcode() == DUP
        && previous.getPrevious() instanceof TypeInsnNode made) {
      made.desc = Type.getInternalName(SeededRandom.class);
      call.owner = made.desc;
    } else {
      editor.insertBefore(
          call, new InstructionBuilder().callStatic(JdkMethodReplacements.class, "nextRandomSeed"));
      call.desc = "(J)V";
    }
  }
}
