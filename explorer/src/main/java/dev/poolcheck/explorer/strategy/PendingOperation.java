package dev.poolcheck.explorer.strategy;

/**
 * What a thread does when it is next selected.
 *
 * @param name the field or method, or an identifier of a thread operation, such as {@code park}
 * @param file the source file of the instruction, which may be in the JDK; empty if there is none
 * @param line the line in {@code file}, or 0
 */
public record PendingOperation(String name, String file, int line) {
  /**
   * Ignores {@code line}, so that a schedule survives an edit or JDK update that only moves code.
   */
  public boolean matches(PendingOperation other) {
    return name.equals(other.name) && file.equals(other.file);
  }

  public String toText() {
    return file.isEmpty() ? name : name + " at " + file + ":" + line;
  }
}
