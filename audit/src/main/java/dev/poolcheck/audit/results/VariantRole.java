package dev.poolcheck.audit.results;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** The variant of a catalogued design that a subject is. */
public enum VariantRole {
  /** The repaired pool with one flaw's patch applied. */
  FLAWED,
  /** The pool that a flaw's patch applies to, when that has another flaw's patch. */
  BASE,
  REPAIRED,
  /** The pool as its article gives it; for the control-word design, the running JDK's. */
  PUBLISHED;

  @JsonValue
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
