package dev.poolcheck.audit.results;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The definition of a subject, from which a replay can rebuild it.
 *
 * @param value the class name, the source file's path or the expression
 * @param source the source file's text at the time, if the subject is a file
 * @param dependencies Maven coordinates, {@code G:A:V}
 * @param traits the names given with {@code --trait}
 */
public record Recipe(
    Kind kind,
    String value,
    @Nullable String source,
    List<String> dependencies,
    List<String> classPath,
    List<String> jvmArgs,
    List<String> traits) {
  /** The file name under which an expression is compiled. */
  public static final String EXPRESSION_FILE = "Expression.java";

  public Recipe {
    dependencies = List.copyOf(dependencies);
    classPath = List.copyOf(classPath);
    jvmArgs = List.copyOf(jvmArgs);
    traits = List.copyOf(traits);
  }

  /** Returns the recipe of a class on poolcheck's own class path. */
  public static Recipe ofClass(String name) {
    return new Recipe(Kind.CLASS, name, null, List.of(), List.of(), List.of(), List.of());
  }

  public Recipe withJvmArgs(List<String> newJvmArgs) {
    return new Recipe(kind, value, source, dependencies, classPath, newJvmArgs, traits);
  }

  /** The form in which the user specified the subject. */
  public enum Kind {
    CLASS,
    FILE,
    EXPRESSION;

    @JsonValue
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
