package dev.poolcheck.explorer.trace;

import dev.poolcheck.explorer.instrumentation.InstrumentationLevel;
import dev.poolcheck.explorer.instrumentation.InstrumentationPolicy;
import dev.poolcheck.explorer.runtime.ManagedThread;
import dev.poolcheck.explorer.runtime.OperationName;
import java.lang.StackWalker.StackFrame;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;

/**
 * A thread's innermost frame of subject code. The strings are empty if there is none.
 *
 * @param callee the JDK method that the subject or the harness has called, if any
 * @param inHarness whether harness code, such as a task, is running above that frame
 */
record StackLocation(
    String className,
    String file,
    int line,
    String method,
    OperationName callee,
    boolean inHarness) {
  static final StackLocation NONE = new StackLocation("", "", 0, "", OperationName.NONE, true);
  private static final StackWalker WALKER =
      StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

  static StackLocation captureCurrent(InstrumentationPolicy policy) {
    return WALKER.walk(frames -> findSubjectFrame(frames.toList(), policy));
  }

  /** An event inside the subject's own queue is attributed to the line that calls the queue. */
  private static StackLocation findSubjectFrame(
      List<StackFrame> frames, InstrumentationPolicy policy) {
    StackLocation inner = findSubjectFrame(frames.iterator(), policy);
    for (int i = frames.size() - 1; i >= 0 && !inner.inHarness; i--) {
      StackFrame frame = frames.get(i);
      if (Arrays.stream(frame.getDeclaringClass().getInterfaces())
          .anyMatch(type -> InstrumentationPolicy.isSubjectQueue(type.getName()))) {
        StackLocation caller = findSubjectFrame(frames.listIterator(i + 1), policy);
        OperationName callee = toCallName(frame);
        return caller.inHarness
            ? inner
            : new StackLocation(
                caller.className, caller.file, caller.line, caller.method, callee, false);
      }
    }
    return inner;
  }

  private static StackLocation findSubjectFrame(
      Iterator<StackFrame> frames, InstrumentationPolicy policy) {
    OperationName callee = OperationName.NONE;
    boolean inHarness = false;
    while (frames.hasNext()) {
      StackFrame frame = frames.next();
      Class<?> type = frame.getDeclaringClass();
      InstrumentationLevel level = policy.getLevel(type, frame.getMethodName());
      if (level == InstrumentationLevel.SUBJECT) {
        String file = frame.getFileName();
        return new StackLocation(
            type.getName(),
            file == null ? TracedValue.getTypeName(type.getNestHost()) + ".java" : file,
            frame.getLineNumber(),
            frame.getMethodName(),
            callee,
            inHarness);
      }
      inHarness |= level == InstrumentationLevel.HARNESS;
      if (!inHarness && type.getName().startsWith("java.")) {
        callee = toCallName(frame);
      } else if (!inHarness && type.getPackage() == ManagedThread.class.getPackage()) {
        callee =
            frame.getMethodName().equals("sleep")
                ? OperationName.ofCall("Thread", "sleep")
                : callee;
      }
    }
    return new StackLocation("", "", 0, "", inHarness ? callee : OperationName.NONE, true);
  }

  private static OperationName toCallName(StackFrame frame) {
    return OperationName.ofCall(
        TracedValue.getTypeName(frame.getDeclaringClass()), frame.getMethodName());
  }

  String toText() {
    return line > 0 ? file + ":" + line : file;
  }
}
