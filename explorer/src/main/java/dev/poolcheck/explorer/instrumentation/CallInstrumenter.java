package dev.poolcheck.explorer.instrumentation;

import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;

import dev.poolcheck.explorer.runtime.CodeLocation;
import dev.poolcheck.explorer.runtime.OperationName;
import dev.poolcheck.explorer.runtime.ThreadHooks;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodInsnNode;

/** Instruments calls into the JDK, other than those that {@link CallRedirector} replace. */
final class CallInstrumenter {
  private static final String VAR_HANDLE = "java/lang/invoke/VarHandle";
  private static final String[] ACCESS_MODES = {"get", "set", "put", "compareAnd", "weakCompare"};
  private static final String[] MUTATORS = {
    "add", "clear", "compute", "merge", "offer", "poll", "pop", "push", "put", "remove", "replace",
    "retain", "set", "sort"
  };

  private final MethodEditor editor;
  private final InstrumentationLevel level;

  CallInstrumenter(MethodEditor editor, InstrumentationLevel level) {
    this.editor = editor;
    this.level = level;
  }

  /** {@code index} is the index of {@code call} in the original instructions. */
  void instrumentCall(MethodInsnNode call, int index) {
    boolean isIgnored = level.tracksControlFlow() && IgnoredCallFilter.isIgnored(call);
    if (isIgnored) {
      editor.insertBefore(call, editor.callHook("enterIgnoredSection"));
      editor.insertAfter(call, editor.callHook("leaveIgnoredSection"));
    }
    CallRedirector.redirectReflection(editor, call);
    if (isIgnored) {
      return;
    }
    if (call.name.equals("hashCode") && call.desc.equals("()I")) {
      if (call.getOpcode() != INVOKESTATIC) {
        editor.insertBefore(
            call,
            new InstructionBuilder()
                .addOpcode(DUP)
                .callStatic(ThreadHooks.class, "beforeHashCode"));
      }
      return;
    }
    if (level == InstrumentationLevel.SUBJECT && isTraced(call)) {
      insertTraceHooks(call, index);
    }
    if ((level.tracksVolatiles() || level == InstrumentationLevel.ORDERING_ONLY)
        && isLowLevel(call)) {
      instrumentLowLevelAccess(call);
    }
    CallRedirector.redirectCall(editor, call);
  }

  private static boolean isLowLevel(MethodInsnNode call) {
    return call.owner.equals(VAR_HANDLE) || call.owner.endsWith("/misc/Unsafe");
  }

  private static boolean isTraced(MethodInsnNode call) {
    if (call.getOpcode() == INVOKESTATIC) {
      return call.owner.equals("java/lang/Thread") && call.name.equals("interrupted");
    } else if (call.name.equals("<init>") || call.owner.startsWith("java/util/function/")) {
      return false;
    } else if (call.owner.startsWith("java/util/")) {
      return InstrumentationPolicy.getJdkLevel(call.owner) != InstrumentationLevel.SUBJECT;
    }
    return isLowLevel(call)
        || (call.itf && InstrumentationPolicy.isSubjectQueue(call.owner))
        || call.owner.equals("java/lang/Thread")
        || call.name.equals("wait")
        || call.name.startsWith("notify");
  }

  /** Inserts the hooks that report the call's name and result to a trace. */
  private void insertTraceHooks(MethodInsnNode call, int index) {
    Type[] arguments = Type.getArgumentTypes(call.desc);
    Type result = Type.getReturnType(call.desc);
    boolean collection =
        call.owner.startsWith("java/util/")
            && (!call.owner.startsWith("java/util/concurrent/") || call.owner.contains("Map"));
    int locationId =
        editor.registerLocation(
            collection ? CodeLocation.Kind.COLLECTION_CALL : CodeLocation.Kind.OTHER,
            OperandNameResolver.describeCall(editor, call, index),
            CodeLocation.ANY_FIELD,
            InstrumentationPolicy.startsWithAny(call.name, 0, MUTATORS),
            result);
    InstructionBuilder hookCall =
        new InstructionBuilder()
            .addOpcode(collection ? DUP : ACONST_NULL)
            .add(editor.callHook("beforeCall", locationId));
    editor.insertBefore(
        call,
        collection
            ? editor.spillOperands(arguments).add(hookCall).add(editor.reloadOperands(arguments))
            : hookCall);
    editor.insertAfter(call, editor.reportValue(result, locationId));
  }

  /** An access through a {@code VarHandle} or {@code Unsafe} counts as volatile in any mode. */
  private void instrumentLowLevelAccess(MethodInsnNode call) {
    String name = call.name;
    boolean writes = !name.startsWith("get") || name.startsWith("getAnd");
    if (name.endsWith("Fence")) {
      editor.insertBefore(
          call,
          new InstructionBuilder()
              .addOpcode(ACONST_NULL)
              .add(createAccessHook(call, "beforeOrderingAccess", true)));
      return;
    }
    boolean handle = call.owner.equals(VAR_HANDLE);
    if (!InstrumentationPolicy.startsWithAny(name, 0, ACCESS_MODES)
        || name.equals("getClass")
        || !(handle || call.desc.startsWith("(Ljava/lang/Object;J"))) {
      return;
    }
    Type[] arguments = Type.getArgumentTypes(call.desc);
    int values = name.startsWith("compare") || name.startsWith("weak") ? 2 : writes ? 1 : 0;
    boolean hasOwner = arguments.length > values && arguments[0].getSort() >= Type.ARRAY;
    InstructionBuilder owner =
        hasOwner
            ? editor.reloadOperands(arguments[0])
            : new InstructionBuilder().addOpcode(ACONST_NULL);
    InstructionBuilder hook =
        createAccessHook(
            call,
            level == InstrumentationLevel.ORDERING_ONLY
                ? "beforeOrderingAccess"
                : "beforeVolatileAccess",
            writes);
    editor.insertBefore(
        call,
        editor.spillOperands(arguments).add(owner).add(hook).add(editor.reloadOperands(arguments)));
  }

  private InstructionBuilder createAccessHook(MethodInsnNode call, String hook, boolean writes) {
    CodeLocation.Kind kind =
        level == InstrumentationLevel.ORDERING_ONLY
            ? CodeLocation.Kind.UNSCHEDULED
            : CodeLocation.Kind.OTHER;
    return editor.callHook(
        hook,
        editor.registerLocation(
            kind,
            OperationName.ofCall("", call.name),
            CodeLocation.ANY_FIELD,
            writes,
            Type.VOID_TYPE));
  }
}
