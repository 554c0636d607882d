package dev.poolcheck.audit.subject;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreeScanner;
import dev.poolcheck.audit.run.InvalidInputException;
import java.io.IOException;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/** Rejects a syntax tree that is deep enough to overflow the stack of the recursive compiler. */
final class NestingLimit extends TreeScanner<@Nullable Void, Integer> {
  static final int MAX_DEPTH = 1000;

  /** Fewer than 240 nested method calls fit in the default stack of 1 MiB. */
  private static final long COMPILER_STACK_BYTES = 64L << 20;

  private final SubjectSource source;

  private NestingLimit(SubjectSource source) {
    this.source = source;
  }

  /** Runs {@code compilation} on a thread whose stack suffices for {@link #MAX_DEPTH}. */
  static <T> T callWithCompilerStack(Callable<T> compilation)
      throws IOException, InterruptedException {
    var future = new FutureTask<>(compilation);
    var thread = new Thread(null, future, "poolcheck-javac", COMPILER_STACK_BYTES);
    thread.setDaemon(true);
    thread.start();
    try {
      return future.get();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof IOException cause) {
        throw cause;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    }
  }

  /** Parses {@code source}, the input of {@code task}, and checks its depth. */
  static Iterable<? extends CompilationUnitTree> parseWithinLimit(
      JavacTask task, SubjectSource source) throws IOException {
    var limit = new NestingLimit(source);
    try {
      Iterable<? extends CompilationUnitTree> units = task.parse();
      limit.scan(units, 0);
      return units;
    } catch (IllegalStateException e) {
      // The parser is recursive too, and overflows before there is a tree to measure.
      if (e.getCause() instanceof StackOverflowError) {
        throw limit.createException();
      }
      throw e;
    }
  }

  @Override
  public @Nullable Void scan(@Nullable Tree tree, Integer depth) {
    if (tree != null && depth >= MAX_DEPTH) {
      throw createException();
    }
    return super.scan(tree, depth + 1);
  }

  private InvalidInputException createException() {
    return new InvalidInputException(
        "%s: nested deeper than the limit of %s syntax tree levels; split the longest expression or chain"
            .formatted(source.getDisplayName(), MAX_DEPTH));
  }
}
