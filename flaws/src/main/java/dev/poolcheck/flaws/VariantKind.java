package dev.poolcheck.flaws;

/** The variant of a {@link PoolDesign} that a test runs on. */
public enum VariantKind {
  /** The repaired pool with one flaw's patch applied. */
  FLAWED,
  /** The pool with every flaw fixed. */
  REPAIRED,
  /** The pool as its article published it, with all its flaws. */
  PUBLISHED
}
