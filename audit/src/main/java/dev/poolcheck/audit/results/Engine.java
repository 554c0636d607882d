package dev.poolcheck.audit.results;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** The tool that ran a check's trials. */
public enum Engine {
  EXPLORER,
  JCSTRESS,
  LINCHECK;

  @JsonValue
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
