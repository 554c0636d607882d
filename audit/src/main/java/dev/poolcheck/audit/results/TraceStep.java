package dev.poolcheck.audit.results;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * One row of an interleaving.
 *
 * @param location {@code File.java:line}; absent for a step of the scenario itself
 * @param text what the thread did
 * @param source the line of code at that location, if the subject's source is available
 */
public record TraceStep(
    String thread, @Nullable String location, String text, @Nullable String source)
    implements Serializable {}
