package dev.poolcheck.explorer.trace;

/** One row of a trace, as text. */
public record FormattedRow(String thread, String location, String text) {}
